"""Match what OCR read on a picture of a list, and decide how sure that is."""
