// Reading tables as people save them.
#include <math.h>

#include "support/sweeps.h"

#define BY_NAME "model: ideal\ntables: {rows: t.csv}\n"
#define WITH_COLUMNS(columns)                                                                      \
    "model: ideal\ntables: {rows: {file: t.csv, columns: {" columns "}}}\n"

static void assert_clean_values(const char *config, const char *table) {
    write_scratch("t.csv", table);
    Swept swept = sweep_text(config, 0);
    size_t T = variable_named(&swept, "T"), height = variable_named(&swept, "target_z");
    if (size_named(&swept, "rows") != 2 || element(&swept, T, 0) != 1.5 ||
        element(&swept, T, 1) != 2 || element(&swept, height, 0) != 500 ||
        element(&swept, height, 1) != 750.25)
        fail_msg("misread:\n%s", table);
    swept_free(&swept);
}

static void variants_give_the_clean_values(void **state) {
    (void)state;
    static const char *const tables[] = {
        "T,target_z\n1.5,500\n2,750.25\n",
        "T,target_z\n1.5,500\n2,750.25",
        "T;target_z\n1,5;500\n2;750,25\n",
        "T;target_z\n1.5;500\n2;750.25\n",
        "T\ttarget_z\n1,5\t500\n2\t750,25\n",
        "sep=;\r\nT;target_z\r\n1,5;500\r\n2;750,25\r\n",
        "\xEF\xBB\xBFt,TARGET_Z\r1.5,500\r2,750.25\r",
        "\"T\",\"Target Z\"\n\"1,5\",\" 500 \"\n\"2\",\"750,25\"\n",
        " T , target_z ,\n\n 1.5 , 5e2 ,\n,,\n  \n+2., 750.25,\n\n",
        "My \"best\" path; take 2\nfps,60\n\nT,target_z\n1.5,500\n2,750.25\n",
        "# T (s), target_z (uu), boost\ntarget_z,T\n500,1.5\n#high, fast\n750.25,2\n",
        "name,T,target_z\n#1,1.5,500\n#2,2,750.25\n",
        "T,target_z,car_wy_,yaw\ns,0-2044,,deg\n1.5,500,0,90\n2,750.25,0,90\n",
        "  T   target_z\n1.5        500\n  2     750.25\n",
        "# T (s) target_z\n1,5 500 \r\n2 750,25\r\n",
        "\"T\" \"target_z\"\n\"1\" 1.5 500\n\"2\" 2 750.25\n",
        "Path\nT,target_z\ns,uu\n1.5,500\nPath\nT,target_z\ns,uu\n2,750.25\n",
        "T,target_z\n1.5,500\n2,750.25\nTotal,1250.25\n",
        "boost\nT,target_z\n1.5,500\n2,750.25\n",
        ",T,target_z\n0,1.5,500\n1,2,750.25\n",
        "T,target_z\ns,uu\n1.5,500\n2,750.25\n",
        "time,ball\nT (s),target_z [uu]\n1.5,500\n2,750.25\n",
        "# T,target_z\n1.5,500\n# the bounce, at last\n2,750.25\n",
        "note,T,target_z,seed\n\"a,\nb\",1.5,500,1\nspeed,2,750.25,x\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        assert_clean_values(BY_NAME, tables[i]);
}

static void columns_are_chosen_by_name_or_number(void **state) {
    (void)state;
    static const char *const numbered[] = {
        "1.5, x, 500\n2, y, 750.25\n",   "1,5;0,1;500\n2;0,2;750,25\n",
        "1.5\t0\t500\n2\t0\t750.25\n",   "1.5 0 500\n2 0 750.25\n",
        ",0,1\n1.5,0,500\n2,0,750.25\n", "2026\nPath; of the ball\nt,y,z\n1.5,0,500\n2,0,750.25\n",
    };
    for (size_t i = 0; i < COUNT_OF(numbered); i++)
        assert_clean_values(WITH_COLUMNS("T: 1, target_z: 3"), numbered[i]);
    assert_clean_values(WITH_COLUMNS("T: Seconds, target_z: {column: 3, scale: 100}"),
                        "seconds,boost,height (m),throttle\n1.5,255,5,1\n2,255,7.5025,1\n");
}

static void a_lone_column_may_have_decimal_commas_and_gaps(void **state) {
    (void)state;
    write_scratch("t.csv", "boost,33\nT\n1,5\n\"\"\n#N/A\n\n2\n");
    Swept swept = sweep_text(BY_NAME "target_z: 1", 0);
    assert_true(element(&swept, variable_named(&swept, "T"), 0) == 1.5);
    assert_int_equal(size_named(&swept, "rows"), 4);
    swept_free(&swept);
}

static void thousands_may_be_marked_beyond_doubt(void **state) {
    (void)state;
    static const char *const tables[] = {"T,target_z\n1,\"-1,234.5\"", "T;target_z\n1;-1.234,5",
                                         "T;target_z\n1;-1\302\240234,5"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_scratch("t.csv", tables[i]);
        Swept swept = sweep_text(BY_NAME, 0);
        assert_true(element(&swept, variable_named(&swept, "target_z"), 0) == -1234.5);
        swept_free(&swept);
    }
}

static void a_row_without_a_value_keeps_its_place(void **state) {
    (void)state;
    write_scratch("t.csv", ",T,target_z,on_ground\n0,,,\n1,3,500,True\n2,NaN,500,false\n3,3\n");
    Swept swept = sweep_text(BY_NAME "gravity: 0\nmaps: [reason, accel, feasible]", 0);
    size_t reason = variable_named(&swept, "reason");
    assert_int_equal(size_named(&swept, "rows"), 4);
    for (size_t row = 0; row < 4; row++) {
        assert_int_equal(element(&swept, reason, row), row == 1 ? 0 : REASON_NO_DATA);
        assert_int_equal(isnan(element(&swept, reason + 1, row)) != 0, row != 1);
        assert_int_equal(element(&swept, reason + 2, row), row == 1);
    }
    assert_string_equal(rlreach_plan_notes(swept.plan),
                        "rows: 4 rows, 3 of them with a value missing; used T, target_z, "
                        "on_ground; unused column 1\n");
    swept_free(&swept);
}

static void doubtful_tables_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {BY_NAME, "T,target_z\r\n1,2\r\n\r\n1,high\r\n",
         "t.csv:4: row 4, column 2 (target_z): `high` is not"},
        {BY_NAME, "T,target_z\n1.5s,2\n", "row 2, column 1 (T): `1.5s` is not"},
        {BY_NAME "target_z: 1", "T\n1.5s\n2\n", "row 2, column 1 (T): `1.5s` is not"},
        {BY_NAME, "T,target_z,traget_x\n1,2,3\n", "`traget_x`, and nothing supplies `target_x`"},
        {BY_NAME, "T,target_z,boost,throttle\n1,2,1,1\n", "logs the controller"},
        {BY_NAME, "T,z,Ball.Pos.X\n1,2,3\n", "{T: T, target_z: z, target_x: \"Ball.Pos.X\"}"},
        {BY_NAME, "T,target_z,boost\n1,2,0.5\n", "`scale`"},
        {BY_NAME, "T target_z\n1 2\n3\n", "write a missing value as NaN"},
        {BY_NAME, "T,target_z,t\n1,2,3\n", "T is given twice, in columns 1 and 3"},
        {BY_NAME "T: 2", "T,target_z\n1,2\n", "test.yaml:3: T is given twice"},
        {BY_NAME, "T,target_z,boost\n1,2,255\n", "row 2, column 3 (boost): boost is 255"},
        {BY_NAME, "T,target_z,yaw\n1,2,90\n", "yaw_deg"},
        {WITH_COLUMNS("yaw: yaw"), "T,target_z,yaw\ns,uu,deg\n1,2,3\n", "column 3 is in deg"},
        {BY_NAME, "T,target_z (m)\n1,2\n", "column 2 is in m"},
        {BY_NAME, "T,target_z,car_vx,car_vy\n1,2,4000,4000\n", "row 2: the car's speed is 5657"},
        {BY_NAME, "T,target_z\n310,2\n", "set `now`"},
        {BY_NAME, "T,target_z\n1,5,500\n", "3 cells where the table has 2"},
        {BY_NAME, "T;target_z\n1,5;1.200\n", "different decimal marks"},
        {BY_NAME, "T;target_z\n1;1.200\n", "for decimals or for thousands"},
        {BY_NAME, "T,target_z\n1,\"1,200\"\n", "for decimals or for thousands"},
        {BY_NAME, "T,target_z,note\n1,2,\"open\n3,4,x\n", "t.csv:2: a quote that opens a cell"},
        {BY_NAME, "name,T,target_z\n\"Big\" Al,1,9\nBo,2,9\n\"Cy\",3,9\n", "t.csv:2: a quote"},
        {BY_NAME, "note,T,target_z\n\"a\nb\",1,9\nc,2,x\n", "t.csv:4: "},
        {BY_NAME "T: 2", "target_z\n900\n\"1,200\"\n", "for decimals or for thousands"},
        {BY_NAME "T: 2", "target_z\n900\n#DIV/0!\n", "`#DIV/0!` is not"},
        {BY_NAME "T: 2", "name,target_z\na,#VALUE!\nb,900\n", "`#VALUE!` is not"},
        {BY_NAME "T: 2", "target_z\nl200\n900\n", "`l200` is not"},
        {BY_NAME, "# Throttle (0-1),T,target_z,boost\n1,1,900,1\n", "logs the controller"},
        {BY_NAME, "T,target_z,yaw_deg (radians)\n1,2,3\n", "column 3 is in radians"},
        {WITH_COLUMNS("T: 1, target_z: 2"), "time (ms),z\n15,9\n", "column 1 is in ms"},
        {WITH_COLUMNS("T: 1, target_z: 2"), "0,1,2\n1.5,9,9\n", "a header or data"},
        {BY_NAME, "1,2\n3,4\n", "named like an input"},
        {BY_NAME, "T,target_z\n", "no row with numbers"},
        {BY_NAME, "", "no row with numbers"},
        {WITH_COLUMNS("T: secs"), "sec,z\n1,2\n",
         "no column is named `secs`, for T; the nearest is `sec`"},
        {WITH_COLUMNS("T: x"), "x,X\n1,2\n", "columns 1 and 2 are both"},
        {WITH_COLUMNS("T: 1, target_z: 3"), "1,2\n", "has only 2"},
        {WITH_COLUMNS("T: 0"), "1,2\n", "count from 1"},
        {BY_NAME "summaries: {a: {any: feasible, over: T}}", "T,target_z\n1,2\n",
         "fold over `rows`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scratch("t.csv", cases[i][1]);
        assert_refused(cases[i][0], cases[i][2]);
    }
}

static void tables_cross_with_each_other_and_with_axes(void **state) {
    (void)state;
    write_scratch("a.csv", "car_z,Yaw (deg),traget_x\n300,0,0\n400,90,0\n");
    write_scratch("b.csv", "T,target_z,target_x\n1,500,0\n2,600,0\n3,700,0\n");
    Swept crossed =
        sweep_text("{model: ideal, boost: [1, 99], tables: {b: b.csv, a: a.csv}, maps: accel}", 0);
    Swept one = sweep_text(
        "{model: ideal, boost: 99, car_z: 400, yaw_deg: 90, T: 2, target_z: 600, maps: accel}", 0);
    assert_string_equal(rlreach_variable_name(crossed.plan, 0), "b");
    assert_int_equal(size_named(&crossed, "accel"), 3 * 2 * 2);
    assert_true(element(&crossed, variable_named(&crossed, "accel"), 1 * 4 + 1 * 2 + 1) ==
                element(&one, variable_named(&one, "accel"), 0));
    swept_free(&crossed);
    swept_free(&one);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_give_the_clean_values),
        cmocka_unit_test(columns_are_chosen_by_name_or_number),
        cmocka_unit_test(a_lone_column_may_have_decimal_commas_and_gaps),
        cmocka_unit_test(thousands_may_be_marked_beyond_doubt),
        cmocka_unit_test(a_row_without_a_value_keeps_its_place),
        cmocka_unit_test(doubtful_tables_are_refused_with_the_cause),
        cmocka_unit_test(tables_cross_with_each_other_and_with_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
