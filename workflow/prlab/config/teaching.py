"""The keys for teachers: the samples to hand out, and the answers to ask for."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from prlab.config.values import Name, Settings, as_list
from prlab.results.address import address

Format = Literal["csv", "xlsx", "mat"]


class Export(Settings):
    """The samples as files to hand out."""

    formats: Annotated[list[Format], BeforeValidator(as_list, list[Format] | Format)] = Field(
        ["csv"]
    )
    test_labels: bool = Field(True, description="False hides them, and shuffles the test samples.")


def _as_export(given: Any) -> Any:
    return given if isinstance(given, dict | Export) else {"formats": given}


def _is_a_cell(text: str) -> str:
    address(text)
    return text


def _is_quoted(given: Any) -> Any:
    if isinstance(given, dict):  # as YAML reads a cell without quotes
        raise ValueError('should be in quotes, as in "errors: classifier=fisher; split=test"')
    return given


ExportSettings = Annotated[Export, BeforeValidator(_as_export, Export | list[Format] | Format)]
Answers = dict[Name, Annotated[str, BeforeValidator(_is_quoted), AfterValidator(_is_a_cell)]]
