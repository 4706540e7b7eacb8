"""Questions that only arise where play can come back."""
