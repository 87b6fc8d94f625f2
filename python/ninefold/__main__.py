"""The `ninefold` command, which is the one that `cargo install` builds."""

import sys

from ninefold import _native


def main() -> int:
    return _native.command_line(["ninefold", *sys.argv[1:]], [sys.executable, "-Pm", "ninefold"])


if __name__ == "__main__":
    sys.exit(main())
