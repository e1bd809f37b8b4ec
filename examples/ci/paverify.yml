# Copy this to .github/workflows/, and set the repository variable PAVERIFY_URL to the git URL from
# which you got paverify. It judges every tracked .claims file.
name: paverify
on: [push, pull_request]
permissions:
  contents: read

jobs:
  claims:
    runs-on: ubuntu-24.04
    env:
      PAVERIFY_URL: ${{ vars.PAVERIFY_URL }}
      PAVERIFY_REF: main # a tag or commit here keeps verdicts from changing under you
    steps:
      - uses: actions/checkout@v4
      - name: Judge the claims
        run: |
          git clone --quiet "$PAVERIFY_URL" "$RUNNER_TEMP/paverify"
          git -C "$RUNNER_TEMP/paverify" checkout --quiet "$PAVERIFY_REF"
          echo "::add-matcher::$RUNNER_TEMP/paverify/examples/ci/matcher.json"
          mapfile -d '' files < <(git ls-files -z '*.claims')
          if [ "${#files[@]}" = 0 ]; then echo "No .claims file is tracked." >&2; exit 2; fi
          baseline=()
          if [ -f verdicts.json ]; then baseline=(--baseline verdicts.json); fi
          "$RUNNER_TEMP/paverify/scripts/verify" "${files[@]}" "${baseline[@]}" \
            --junit claims.xml --html claims.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: claims
          path: |
            claims.xml
            claims.html
