"""Write the certificate of a verdict: a proof for the settled cells, and layouts for the others.

Both are derived afterwards from the claim, and the checker trusts none of this code.
Begin with certificate, then read refutation and layouts.
"""
