# Reads `git grep` lines of includes, and fails where a folder includes one above it.
BEGIN {
    FS = "[/\"]"
    count = split("cli report ledger experiments accuracy conform simulate dmpa pa graph prove " \
                  "formula arith stats table base", folders, " ")
    for (i = 1; i <= count; i++)
        level[folders[i]] = i
}
{
    split($0, quoted, "\"")
    split(quoted[2], included, "/")
    if (!($2 in level) || level[included[1]] < level[$2]) {
        print "against the order of layers in docs/architecture.md: " $0
        failed = 1
    }
}
END { exit failed }
