"""Lets commands share options: a parameter that is a dataclass stands for all its fields."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any

from sentail.errors import SentailError


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with one parameter an option.

    An option that several groups hold appears once, as its first mention describes it.
    """
    declared = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: p.annotation for name, p in declared.items() if is_dataclass(p.annotation)
    }
    options = {name: parameter for name, parameter in declared.items() if name not in groups}
    own = list(options)
    for group in groups.values():
        for name, parameter in inspect.signature(group).parameters.items():
            options.setdefault(name, parameter)

    @wraps(command)
    def run(**given: object) -> None:
        grouped = {
            name: group(**{field.name: given[field.name] for field in fields(group)})
            for name, group in groups.items()
        }
        command(**{name: given[name] for name in own}, **grouped)

    flat = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in options.values()]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def refuse_options(why: str, **options: object) -> None:
    """Raise if any of these options was given, since it would have no effect."""
    for name, value in options.items():
        if value:
            raise SentailError(f"--{name.replace('_', '-')} {why}")
