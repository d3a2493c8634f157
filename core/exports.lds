{ holm_*; };
