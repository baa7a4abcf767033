"""The check of edits, after MacCartney and Manning's natural logic (2009).

It lists the edits that lead from the evidence to a claim: words added, replaced, dropped or moved.
A near copy passes only if each is known to be harmless where it stands.
"""
