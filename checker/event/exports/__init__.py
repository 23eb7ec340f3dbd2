"""The files that an event gives: results, printouts and e-mails."""
