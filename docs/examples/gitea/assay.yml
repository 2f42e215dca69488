# For .gitea/workflows or .forgejo/workflows. It runs none of the pull request's code.
name: Assay

on: pull_request

jobs:
  review:
    runs-on: ubuntu-latest
    container: node:24
    steps:
      - name: Install Assay
        run: npm install --global --install-links "$ASSAY_PACKAGE"
        env:
          ASSAY_PACKAGE: git+https://HOST/OWNER/assay.git#COMMIT
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Review
        # A fork's run gets no key, and a token that cannot write.
        run: |
          if [ "$SOURCE_REPOSITORY" = "$GITHUB_REPOSITORY" ]; then
            assay review --pr "$NUMBER" --post
          else
            assay review --pr "$NUMBER" --no-model
          fi
        env:
          NUMBER: ${{ github.event.pull_request.number }}
          SOURCE_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
          GITEA_TOKEN: ${{ secrets.GITEA_TOKEN }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          ASSAY_KEYCHAIN: 'off'
