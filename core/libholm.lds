{ global: holm_*; local: *; };
