"""What every page must pass, in both themes and at every size."""

from axe_playwright_python.base import AXE_SCRIPT

PAINTED = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
"""A change of size is noticed in one frame, and words are fitted to it in the next."""
_AA_ONLY = {"color-contrast-enhanced": {"enabled": False}}
_OPEN_FOLDS = "document.querySelectorAll('details').forEach(fold => (fold.open = true))"
# The one frame is the preview of a printable, which the printing tests read as paper.
_AXE = """async options => (await axe.run({ exclude: ["iframe"] }, { resultTypes: ["violations"], ...options }))
    .violations
    .map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)} ${found.nodes[0].failureSummary}`)"""
_LAYOUT = """width => {
    const name = element => element.outerHTML.slice(0, 120);
    const scope = document.querySelector("dialog[open]:has(#news)") ?? document.documentElement;
    const faults = scope.scrollWidth > Math.min(width, scope.clientWidth) ? ["scrolls sideways"] : [];
    for (const element of scope.querySelectorAll("a, button, input, select, textarea, summary, .card, .value")) {
        if (!element.checkVisibility()) continue;
        const box = (element.matches("[type=checkbox], [type=radio]") && element.closest("label") || element)
            .getBoundingClientRect();
        const outside = box.left < 0 || box.right > width + 0.5;
        if (outside && !element.closest(".strip")) faults.push(`off the screen: ${name(element)}`);
        if (!element.matches(":is(.card, .value):not(button)") && Math.min(box.width, box.height) < 43.9) {
            faults.push(`under 44 px: ${name(element)}`);
        }
    }
    return faults;
}"""
TEXT_FAULTS = r"""() => {
    const scope = document.querySelector("dialog[open]:has(#news)") ?? document.querySelector(".table");
    if (!scope) return [];
    const faults = [], range = new Range(), texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const holder = text.parentElement;
        if (!holder.checkVisibility() || holder.closest("#news, .box > h2, .bare > h2")) continue;
        const frame = holder.closest("button, .face, .chip, .dial, .sky, .box")?.getBoundingClientRect();
        for (const word of text.data.matchAll(/[\p{L}\p{N}']{1,24}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const name = `${word[0]} in ${holder.closest("[class]").className}`;
            const lines = [...range.getClientRects()].filter(line => line.width), box = range.getBoundingClientRect();
            if (new Set(lines.map(line => Math.round(line.top))).size > 1) faults.push(`broken: ${name}`);
            if (!frame || (holder.closest(".timeline, .room") && !holder.closest(".chip"))) continue;
            // What is left out of a long line ends in an ellipsis.
            if (box.top > holder.closest(".clamped")?.getBoundingClientRect().bottom - box.height / 2) continue;
            const middle = box.top + box.height / 2, reach = box.height / 3;
            const out = box.left < frame.left - 1 || box.right > frame.right + 1;
            if (out || middle - reach < frame.top || middle + reach > frame.bottom) faults.push(`clipped: ${name}`);
        }
    }
    return [...new Set(faults)];
}"""


def text_faults(page):
    """On a table: words that break in the middle, or that spill out of their button, card or panel."""
    page.evaluate(PAINTED)
    return page.evaluate(TEXT_FAULTS)


def axe_faults(page):
    """In light and dark, at the page's present size."""
    faults = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # The markup is the same in both themes, so only the rules about colour can differ.
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["cat.color"], "rules": _AA_ONLY})):
        page.emulate_media(color_scheme=scheme)
        faults += (f"{scheme}: {found}" for found in page.evaluate(_AXE, options))
    return faults


def faults_of(player, has_long_words=False):
    """With every fold open: axe's findings, then small targets and overflow at three sizes.

    A language that `has_long_words` may break them at 200% on the narrowest phone, but never cut them off.
    """
    page = player.page
    page.evaluate(_OPEN_FOLDS)
    faults = axe_faults(page)
    for width, text in ((320, 200), (320, 100), (390, 100)):
        page.set_viewport_size({"width": width, "height": 844})
        page.evaluate("size => (document.documentElement.style.fontSize = `${size}%`)", text)
        found = text_faults(page) + page.evaluate(_LAYOUT, width)
        if text == 200 and has_long_words:
            found = [each for each in found if not each.startswith("broken:")]
        faults += (f"{width} px, {text}% text: {each}" for each in found)
    return faults
