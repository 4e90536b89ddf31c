"""An analysis as a program, a notebook or `--format json` gets it: the findings, and their sentences."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from driftboard.analysis.contrast import Contrast
from driftboard.analysis.model import Analysis, CellResult, Notice
from driftboard.core.notebook import Row, Summarized, flat, html_box
from driftboard.core.notices import disclaimer
from driftboard.reports.decision import decision_blocks
from driftboard.reports.document import render
from driftboard.reports.notices import notices
from driftboard.reports.wording import answer

# What a cell derives from its counts.
_DERIVED = ("decision_scores", "off_format_share", "refused_share", "empty_share")
_OWN_TABLES = ("cell", "scenario_results", "trajectories")


class WordedAnalysis(Summarized, Analysis):
    answer: tuple[str, ...]  # what to ship, and then each verdict
    notices: tuple[Notice, ...]  # staleness first

    def _summary(self) -> Sequence[str]:
        return [self.experiment, *(one.text for one in self.notices[:1] if one.kind == "stale"), *self.answer]

    def _repr_html_(self) -> str:
        return html_box(render(decision_blocks(self), "html"))

    def _rows(self) -> Mapping[str, Iterable[object]]:
        def parts(owners: Iterable[Any], field: str) -> Iterable[Row]:
            return (_named(owner) | flat(part) for owner in owners for part in getattr(owner, field))

        return {
            "recommended": self.recommended,
            "cells": (flat(cell, but=_OWN_TABLES) | _derived(cell) for cell in self.cells),
            "comparisons": self.comparisons,
            "groups": parts(self.cells, "groups"),
            "group_changes": parts(self.comparisons, "groups"),
            "reasons": parts(self.comparisons, "reasons"),
            "scenarios": (
                _named(cell)
                | {"scenario": name, "domain": self.scenarios[name].domain}
                | flat(one, but=["trials"])
                for cell in self.cells
                for name, one in cell.scenario_results.items()
            ),
        }


class WordedContrast(Summarized, Contrast):
    analysis: WordedAnalysis
    other: WordedAnalysis

    def _summary(self) -> Sequence[str]:
        return [*self.analysis._summary(), *self.left_out, *self.changes]

    def _rows(self) -> Mapping[str, Iterable[object]]:
        return self.analysis._rows()


def worded(analysis: Analysis) -> WordedAnalysis:
    words: Row = {"answer": answer(analysis), "notices": notices(analysis)}
    return WordedAnalysis.model_construct(**dict(analysis) | words)


def worded_contrast(contrast: Contrast) -> WordedContrast:
    sides: Row = {"analysis": worded(contrast.analysis), "other": worded(contrast.other)}
    return WordedContrast.model_construct(**dict(contrast) | sides)


def analysis_json(result: Analysis | Contrast, *, per_scenario: bool = False) -> str:
    analysis = result if isinstance(result, Analysis) else result.analysis
    data = _as_data(analysis, per_scenario)
    if isinstance(result, Contrast):
        data |= {"other": _as_data(result.other, per_scenario), "left_out": result.left_out}
        data["changes"] = result.changes
    data["disclaimer"] = disclaimer(info.domain for info in analysis.scenarios.values())
    return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False)


def _as_data(analysis: Analysis, per_scenario: bool) -> dict[str, Any]:
    bulk: dict[str, Any] = {"scenarios": True, "cells": {"__all__": {"scenario_results"}}}
    data = worded(analysis).model_dump(
        mode="json", exclude={"as_released": True} | ({} if per_scenario else bulk)
    )
    for cell, fields in zip(analysis.cells, data["cells"], strict=True):
        fields |= _derived(cell)
    return data


def _derived(cell: CellResult) -> Row:
    return {name: getattr(cell, name) for name in _DERIVED}


def _named(owner: Any) -> Row:
    return {"model": owner.model, "variant": owner.variant}
