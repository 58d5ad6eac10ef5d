"""The theme's style sheet, without the parts of the theme that no page has."""

import re

UNUSED_PARTS = (
    *("admonition", "critic", "footnote", "highlight", "highlighttable", "keys", "tabbed", "task-list"),
    *("md-annotation", "md-author", "md-clipboard", "md-consent", "md-feedback", "md-pagination", "md-post"),
    *("md-search", "md-select", "md-social", "md-source", "md-tabs", "md-tag", "md-tags", "md-version"),
)
"""The stems of the unused parts' class names. To use one of these on a page, take it off the list."""

_STEM = rf"(?:{'|'.join(UNUSED_PARTS)})(?![a-z])"
_RULE = re.compile(r"(?<=[{}])([^{}@]+)\{([^{}]*)\}")


def trimmed_sheet(sheet: bytes) -> bytes:
    return _RULE.sub(lambda rule: "" if _is_unused(rule[1], rule[2]) else rule[0], sheet.decode()).encode()


def _is_unused(selectors: str, declarations: str) -> bool:
    if selectors == ":root":
        return bool(re.fullmatch(rf"(--md-{_STEM}[\w-]*:url\('[^']*'\);?)+", declarations))
    # What stands in brackets, as in `:not(.highlight)`, need not be on the page for the rule to apply.
    outside = re.sub(r"\([^()]*\)", "", selectors)
    return all(re.search(rf"\.{_STEM}|\[dir=rtl\]", each) for each in outside.split(","))
