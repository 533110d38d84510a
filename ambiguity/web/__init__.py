"""The page in the browser: a thin front over reports/ and render/. docs/page.md is its manual."""
