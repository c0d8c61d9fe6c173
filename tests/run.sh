#!/bin/sh
# Runs the test programs named, shows the output of those that fail, and counts the cases.
passed=0
failed=0
for program in "$@"; do
    log=$program.log
    if timeout 900 "$program" >"$log" 2>&1 </dev/null; then
        echo "  ok   ${program##*/tests/}"
    else
        grep -v -e '^\[ RUN ' -e '^\[  *OK \]' "$log"
        echo "  FAIL ${program##*/tests/}"
        cases=$(sed -n 's/^\[  FAILED  \].* \([0-9][0-9]*\) test(s).*/\1/p' "$log" | head -n 1)
        failed=$((failed + ${cases:-1}))
    fi
    passed=$((passed + $(grep -c '^\[  *OK \]' "$log")))
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
