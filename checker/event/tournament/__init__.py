"""Following the .tdf file of Tournament Operations Manager: drops, tables and the top cut."""
