"""What to do when Windows cannot load onnxruntime or OpenCV."""

__all__ = ["dll_remedy"]

_VISUAL_CPP = (
    "Windows probably lacks the Microsoft Visual C++ runtime. Install it from "
    "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start deckcheck again."
)


def dll_remedy(message: str) -> str | None:
    """The remedy, if this is the message of an import that failed for want of a DLL. Windows does not say which."""
    return _VISUAL_CPP if "DLL load failed" in message else None
