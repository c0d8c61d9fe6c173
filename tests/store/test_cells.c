/* Numbers and CSV cells as text. */
#include <float.h>
#include <stdio.h>

#include "base/random.h"
#include "store/output/number.h"
#include "store/output/stream.h"
#include "support/testing.h"

static const char *text_of(float value)
{
    static char text[TS_NUMBER_SIZE];
    text[ts_format_float(text, value)] = '\0';
    return text;
}

static void test_floats_are_short(void **state)
{
    (void)state;
    static const struct {
        float value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0F, "0"},
        {1, "1"},
        {0.1F, "0.1"},
        {-2.5F, "-2.5"},
        {1200, "1200"},
        {1e-4F, "0.0001"},
        {1.25e-5F, "1.25e-05"},
        {1e9F, "1e+09"},
        {1.0F / 3, "0.33333334"},
        {1e8F, "100000000"},
        {FLT_MAX, "3.4028235e+38"},
    };
    for (size_t index = 0; index < TS_COUNT(cases); index++)
        assert_string_equal(text_of(cases[index].value), cases[index].text);
}

static void assert_round_trip(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value))
        require(strtof(text_of(value), NULL) == value &&
                    (float)strtod(text_of(value), NULL) == value,
                "%.9g was written as %s", value, text_of(value));
}

static void test_floats_come_back_exactly(void **state)
{
    (void)state;
    enum { MANTISSA_BITS = 23, EXPONENTS = 255 };
    for (uint32_t exponent = 0; exponent <= EXPONENTS; exponent++)
        for (int step = -2; step <= 2; step++)
            assert_round_trip((exponent << MANTISSA_BITS) + step);
    struct ts_random random = ts_random_seed(1, 0);
    for (int draw = 0; draw < 300000; draw++)
        assert_round_trip((uint32_t)ts_random_next(&random));
}

static void test_runs_of_floats_match_single_ones(void **state)
{
    (void)state;
    enum { COUNT = 150, STRIDE = 2 };
    float values[COUNT * STRIDE];
    for (size_t i = 0; i < TS_COUNT(values); i++)
        values[i] = (float)(i % 7) * powf(-1.7F, (float)(i % 97) - 48);
    struct ts_buffer expected = {0};
    for (size_t count = 1; count <= COUNT; count++) {
        ts_buffer_printf(&expected, "%s%s", count > 1 ? ";" : "",
                         text_of(values[(count - 1) * STRIDE]));
        struct ts_output output = TS_OUTPUT_IN_MEMORY;
        ts_output_floats(&output, values, count, STRIDE, ';');
        assert_string_equal(output.pending.bytes, expected.bytes);
        ts_buffer_clear(&output.pending);
    }
    ts_buffer_clear(&expected);
}

static void test_cells_are_quoted_and_never_formulas(void **state)
{
    (void)state;
    static const char *const cells[][2] = {
        {"plain 中文", "plain 中文"},
        {"a,b", "\"a,b\""},
        {"5\" disk", "\"5\"\" disk\""},
        {"two\nlines", "\"two\nlines\""},
        {"=1+1", "'=1+1"},
        {"+A1", "'+A1"},
        {"-2+3", "'-2+3"},
        {"@SUM(A1)", "'@SUM(A1)"},
        {" =1", "' =1"},
        {"\t=1", "\"'\t=1\""},
        {"a;=1", "\"a;=1\""},
        {"-inf", "'-inf"},
        {"-1.5e-3", "-1.5e-3"},
    };
    for (size_t index = 0; index < TS_COUNT(cells); index++) {
        struct ts_output output = TS_OUTPUT_IN_MEMORY;
        ts_csv_text(&output, cells[index][0]);
        assert_string_equal(output.pending.bytes, cells[index][1]);
        ts_buffer_clear(&output.pending);
    }
}

static void test_rows_keep_full_precision(void **state)
{
    (void)state;
    struct ts_output output = TS_OUTPUT_IN_MEMORY;
    ts_csv_number(&output, NAN);
    ts_csv_number(&output, 4000000000.0);
    ts_csv_number(&output, 0.1 + 0.2);
    ts_csv_end_row(&output);
    ts_csv_number(&output, -0.1);
    ts_csv_float(&output, NAN);
    ts_csv_end_row(&output);
    assert_string_equal(output.pending.bytes, ",4000000000,0.30000000000000004\n-0.1,\n");
    ts_buffer_clear(&output.pending);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_floats_are_short),
        cmocka_unit_test(test_floats_come_back_exactly),
        cmocka_unit_test(test_runs_of_floats_match_single_ones),
        cmocka_unit_test(test_cells_are_quoted_and_never_formulas),
        cmocka_unit_test(test_rows_keep_full_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
