"""Work that items of one kind can share."""

from collections.abc import Callable, Sequence

from prlab.numerics.progress import tracked


def by_kind[Item, Result](
    work: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    kind: Callable[[Item], object],
) -> list[Result]:
    """Call `work` once for each kind of item. The results are in the order of the items."""
    places: dict[object, list[int]] = {}
    for i, item in enumerate(items):
        places.setdefault(kind(item), []).append(i)
    results: dict[int, Result] = {}
    for alike in tracked(list(places.values())):
        results |= zip(alike, work([items[i] for i in alike]), strict=True)
    return [results[i] for i in range(len(items))]
