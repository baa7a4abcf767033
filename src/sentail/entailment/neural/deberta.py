"""DeBERTa's classifier (He et al. 2021, arXiv:2006.03654) on a CPU, without its wasted work.

The weights and the arithmetic are the model's own, so the logits match those of `transformers`
to rounding. Four things are saved:

- Relative positions are projected once, not in every layer of every batch.
- A pair is scored only against the relative positions that its length can reach.
- Pairs lie end to end, so nothing is spent on padding.
- The last layer is finished for each pair's first token alone: the classifier reads no other.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


def is_standard_deberta(network: Any) -> bool:
    """Whether `network` has the layout of DeBERTa-v3, the only one that `Deberta` computes."""
    config = network.config
    return (
        type(network).__name__ == "DebertaV2ForSequenceClassification"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and sorted(config.pos_att_type or []) == ["c2p", "p2c"]
        and not config.position_biased_input
        and not config.type_vocab_size
        and network.deberta.encoder.conv is None
    )


class Deberta:
    """Takes a batch of tokenised pairs to their logits and their first tokens' last states."""

    def __init__(self, network: Any, window: int) -> None:
        self._network = network
        encoder = network.deberta.encoder
        with torch.inference_mode():
            positions = encoder.get_rel_embedding()
            span = len(positions) // 2
            distances = encoder.get_rel_pos(torch.empty(window, 0))[0]
            # The row of `positions` for each query (down) and key (across).
            self._buckets = (distances + span).clamp(0, 2 * span - 1)
            self._layers = [_Layer(layer, positions) for layer in encoder.layer]

    def __call__(self, pairs: list[dict[str, list[int]]]) -> tuple[Tensor, Tensor]:
        lengths = [len(pair["input_ids"]) for pair in pairs]
        tokens = torch.tensor([[token for pair in pairs for token in pair["input_ids"]]])
        states = self._network.deberta.embeddings(tokens)[0]
        for layer in self._layers:
            read = [1] * len(pairs) if layer is self._layers[-1] else lengths
            states = layer(
                states, [self._buckets[:r, :n] for r, n in zip(read, lengths, strict=True)]
            )
        return self._network.classifier(self._network.pooler(states[:, None])), states


class _Layer:
    """One encoder layer, with its relative positions ready projected."""

    def __init__(self, layer: Any, positions: Tensor) -> None:
        self._layer = layer
        self._attention = layer.attention.self
        # Three scores are summed: content to content, content to position, position to content.
        self._scale = (3 * self._attention.attention_head_size) ** -0.5
        self._position_keys = self._heads(self._attention.key_proj(positions)) * self._scale
        self._position_queries = self._heads(self._attention.query_proj(positions)) * self._scale

    def __call__(self, states: Tensor, buckets: list[Tensor]) -> Tensor:
        """New states for as many of each pair's first tokens as its `buckets` has rows."""
        read, lengths = zip(*(pair.shape for pair in buckets), strict=True)
        keys = self._heads(self._attention.key_proj(states)).split(lengths, 1)
        values = self._heads(self._attention.value_proj(states)).split(lengths, 1)
        states = torch.cat([pair[:n] for pair, n in zip(states.split(lengths), read, strict=True)])
        queries = self._heads(self._attention.query_proj(states)).split(read, 1)
        context = torch.cat(list(map(self._attend, queries, keys, values, buckets)))
        states = self._layer.attention.output(context, states)
        return self._layer.output(self._layer.intermediate(states), states)

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, buckets: Tensor) -> Tensor:
        # Buckets grow with the distance, so the corners hold the lowest and the highest.
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        index = (buckets - low).expand(len(queries), -1, -1)
        bias = (queries @ self._position_keys[:, low:high].mT).gather(2, index)
        bias += (self._position_queries[:, low:high] @ keys.mT).gather(1, index)
        context = scaled_dot_product_attention(
            queries[None], keys[None], values[None], bias[None], scale=self._scale
        )
        return context[0].transpose(0, 1).flatten(1)

    def _heads(self, rows: Tensor) -> Tensor:
        """From (rows, heads × width) to (heads, rows, width)."""
        return rows.unflatten(1, (self._attention.num_attention_heads, -1)).transpose(0, 1)
