"""Lets commands share options: a parameter that is a dataclass stands for all its fields."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from typer import BadParameter
from typer.models import OptionInfo

from sentail.errors import SentailError


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with one parameter an option.

    An option that several groups hold appears once, as its first mention describes it.
    One that takes a single value refuses a second, of which Typer would keep only the last.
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

    singles = {name: parameter for name, parameter in options.items() if _is_single(parameter)}
    options |= {name: _repeatable(parameter) for name, parameter in singles.items()}

    @wraps(command)
    def run(**given: Any) -> None:
        given |= {name: _only_value(single, given[name]) for name, single in singles.items()}
        grouped = {
            name: group(**{field.name: given[field.name] for field in fields(group)})
            for name, group in groups.items()
        }
        command(**{name: given[name] for name in own}, **grouped)

    flat = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in options.values()]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def _value_type(parameter: inspect.Parameter) -> Any:
    kind = get_args(parameter.annotation)[0]
    is_optional = get_origin(kind) in (Union, UnionType)
    return next(k for k in get_args(kind) if k is not NoneType) if is_optional else kind


def _is_single(parameter: inspect.Parameter) -> bool:
    """Whether a second mention of an option could contradict the first. A plain flag's cannot."""
    is_option = isinstance(get_args(parameter.annotation)[1], OptionInfo)
    is_flag = parameter.default is False
    return is_option and not is_flag and get_origin(_value_type(parameter)) is not list


def _repeatable(parameter: inspect.Parameter) -> inspect.Parameter:
    values = GenericAlias(list, _value_type(parameter))
    return parameter.replace(
        annotation=Annotated[values | None, get_args(parameter.annotation)[1]],
        default=parameter.empty if parameter.default is parameter.empty else None,
    )


def _only_value(parameter: inspect.Parameter, values: list[object] | None) -> object:
    if len(set(values or ())) > 1:
        raise BadParameter(
            "it takes one value, and was given several. Give it once",
            param_hint=f"--{parameter.name.replace('_', '-')}",
        )
    return values[0] if values else parameter.default


def refuse_options(why: str, **options: object) -> None:
    """Raise if any of these options was given, since it would have no effect."""
    for name, value in options.items():
        if value:
            raise SentailError(f"--{name.replace('_', '-')} {why}")
