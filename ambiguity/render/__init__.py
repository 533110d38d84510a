"""Terminal boards, pictures, the atlas and plots."""
