rules:
  unpinned-uses:
    config:
      # These may be named by a tag. Any other action must be pinned to a commit.
      policies:
        # `@v1` is the documented way to use this action, and an example cannot name its own commit.
        org/golden-eval-action: ref-pin
        # GitHub's own, which runs the job anyway. A commit in a copied example would never get fixes.
        actions/checkout: ref-pin
        actions/setup-node: ref-pin
        # Only in this repository's own workflows, in jobs with no secret and a read-only token.
        mamba-org/setup-micromamba: ref-pin
        "*": hash-pin
