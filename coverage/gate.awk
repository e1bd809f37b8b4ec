# Reads an lcov trace, and fails below any floor.
BEGIN {
    FS = "[:,]"
    FILE_LINES = 90; ALL_LINES = 99; ALL_BRANCHES = 85
}
function check(what, hit, total, floor) {
    if (100 * hit >= floor * total && total > 0)
        return
    printf "%s: %d of %d covered, below %d%%\n", what, hit, total, floor
    failed = 1
}
/^SF:/ { file = substr($0, 4); file_lines = file_hit = 0 }
/^DA:/ { file_lines++; lines++; file_hit += $3 > 0; lines_hit += $3 > 0 }
/^BRDA:/ { branches++; branches_hit += $NF != "-" && $NF > 0 }
/^end_of_record/ && file_lines { check(file, file_hit, file_lines, FILE_LINES) }
END {
    check("all lines", lines_hit, lines, ALL_LINES)
    check("all branches", branches_hit, branches, ALL_BRANCHES)
    if (lines && branches)
        printf "coverage: %.2f%% of %d lines, %.2f%% of %d branches\n",
            100 * lines_hit / lines, lines, 100 * branches_hit / branches, branches
    exit failed
}
