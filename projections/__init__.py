"""Pure folds over the log. They run no rule and roll no die."""
