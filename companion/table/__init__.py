"""Everything about an evening that is not a rule, as a frozen state and a pure `step`."""
