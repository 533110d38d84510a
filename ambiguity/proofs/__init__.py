"""Write the certificate of a verdict: a proof for the settled cells, and layouts for the others.

Both are derived afterwards from the claim, so the engine logs nothing and is not trusted.
Begin with certificate, then read refutation and layouts.
"""
