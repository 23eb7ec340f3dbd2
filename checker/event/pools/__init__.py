"""The players' pools at a Limited event."""
