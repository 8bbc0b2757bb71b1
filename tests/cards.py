"""Cards that are not there: drivers whose kernels do nothing, under which Weft writes the texts
that it would give each card."""

import re

from commands import ROOT, outcome

KERNEL_FILES = {
    str(path.relative_to(ROOT))
    for path in ROOT.glob("cl/*/*.cl")
    if re.search(r"^ *KERNEL\(", path.read_text(), re.M)
}


def dump(card, folder, *arguments):
    """Runs `weft` on a card, and gives its kernels' files. Its results are wrong, of course."""
    _, printed = outcome("weft", *arguments, WEFT_DUMP_DIR=folder, **card)
    assert "no case matches" not in printed, printed
    return sorted(folder.glob("*.cl"))


def defined(name, path):
    return int(re.search(rf"^#define {name} (\d+)", path.read_text(), re.M)[1])


def files_in(paths):
    """The files of cl/ that went into these texts."""
    return {it for path in paths for it in re.findall('^#line 1 "(cl/.*)"', path.read_text(), re.M)}
