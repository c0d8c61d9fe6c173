/* What counts as a word, and how it is spelt. */
#include "support/testing.h"
#include "support/words.h"

#define EVERYTHING OPTIONS(.stopwords = "none", .min_length = 1)

/* Runs first, while ICU has loaded no dictionary. */
static void the_first_run_is_divided_like_any_other(void **state)
{
    (void)state;
    assert_words(TEXTS("ー東京。ー東京"), DEFAULTS, "東京 東京");
}

static void each_word_has_one_spelling(void **state)
{
    (void)state;
    assert_words(TEXTS("Café CAFE\u0301 caf&eacute; caf&#233; caf&#xE9;"), DEFAULTS,
                 "café café café café café");
    assert_words(TEXTS("ＮＢＡ nba ﬁnal fi\u00ADnal"), DEFAULTS, "nba nba final final");
    assert_words(TEXTS("don’t Don't don&#39;t don&rsquo;t"), EVERYTHING, "don't don't don't don't");
    assert_words(TEXTS("İzmir I\u0307zmir izmir"), DEFAULTS, "izmir izmir izmir");
    assert_words(TEXTS("ｺﾝﾋﾟｭｰﾀ。コンピュータ"), DEFAULTS, "コンピュータ コンピュータ");
}

static void labels_are_the_commonest_spelling(void **state)
{
    (void)state;
    assert_words(TEXTS("STRASSE Straße straße"), DEFAULTS, "straße straße straße");
    assert_words(TEXTS("ΚΟΣΜΟΣ κοσμος"), DEFAULTS, "κοσμος κοσμος");
}

static void words_stay_whole_in_any_script(void **state)
{
    (void)state;
    assert_words(TEXTS("हिन्दी भाषा। Москва, mp3; naïve—한국어"), DEFAULTS,
                 "हिन्दी भाषा москва mp3 naïve 한국어");
    assert_words(TEXTS("well-known snake_case _stressed_ 'quoted'"), EVERYTHING,
                 "well known snake_case stressed quoted");
}

static void possessives_and_elisions_go(void **state)
{
    (void)state;
    assert_words(TEXTS("The king's horses, the kings’ men; rock'n'roll isn't, she'll, we've"),
                 DEFAULTS, "king horses kings men rock'n'roll");
    assert_words(TEXTS("L’école et l'élève d'aujourd'hui qu'il aime"), DEFAULTS,
                 "école élève aime");
}

static void unspaced_scripts_are_segmented(void **state)
{
    (void)state;
    assert_words(TEXTS("我们在北京的大学学习经济和历史。"), DEFAULTS, "北京 大学 学习 经济 历史");
    assert_words(TEXTS("我們在這裡學習經濟與歷史，也可以喝茶。"), DEFAULTS, "學習 經濟 歷史 喝茶");
    assert_words(TEXTS("私は東京の大学で経済を勉強しています。"), DEFAULTS, "東京 大学 経済 勉強");
    assert_words(TEXTS("แมวกินปลา"), DEFAULTS, "แมว กิน ปลา");
    assert_words(TEXTS("A股上涨，客服发货，性价比高"), DEFAULTS, "a股 上涨 客服 发货 性价比高");
    assert_words(TEXTS("使用Linux系统"), DEFAULTS, "使用 linux 系统");
}

static void segmented_chinese_is_taken_as_it_is(void **state)
{
    (void)state;
    assert_words(TEXTS("猫 喜欢 鱼 ， 凯美瑞 是 汽车"), DEFAULTS, "猫 喜欢 鱼 凯美瑞 汽车");
    assert_words(TEXTS("经济 发展 市场 ox wolf"), OPTIONS(.min_length = 3), "经济 发展 市场 wolf");
}

static void numbers_go_but_names_with_digits_stay(void **state)
{
    (void)state;
    assert_words(TEXTS("1999 3.14 1990s 3rd £10m ４２ ४२ 三十 3d h2o 5g"), DEFAULTS, "3d h2o 5g");
}

static void abbreviations_stay_whole(void **state)
{
    (void)state;
    assert_words(TEXTS("The U.S., the U.S's U.K.-born R&D; R&amp;D at AT&T in C++. U.S.S.R."),
                 DEFAULTS, "u.s. u.s. u.k. born r&d r&d at&t c++ u.s.s.r.");
    assert_words(TEXTS("Plan B.Then e.g. salt&pepper A&Bees X++ R&nbsp;D"), DEFAULTS,
                 "plan salt pepper bees");
}

static void html_goes(void **state)
{
    (void)state;
    assert_words(TEXTS("apple<br />pear<BR>plum&nbsp;fig&nbsplime&amp;nbsp;date &lt;br /&gt;kiwi"),
                 DEFAULTS, "apple pear plum fig lime date kiwi");
    assert_words(TEXTS("<!DOCTYPE html><style>p { color: red }</style><!-- note -->"
                       "<a href=\"page\"\n class=big>link</a><script>var value;</script>text"),
                 DEFAULTS, "link text");
    assert_words(TEXTS("<item><![CDATA[river <b>bank</b>]]></item>"), DEFAULTS, "river bank");
    assert_words(TEXTS("cost<price and gain>loss; salt & pepper <unclosed"), DEFAULTS,
                 "cost price gain loss salt pepper unclosed");
    assert_words(TEXTS("the \\emph{sparse} matrix $\\alpha$"), DEFAULTS, "sparse matrix");
}

static void addresses_go(void **state)
{
    (void)state;
    assert_words(TEXTS("read https://example.org/a_b?c=d#e, (www.example.test/path) or mail "
                       "first.last@example.org. Visit host.example.de, logo.png http nbsp"),
                 DEFAULTS, "read mail visit");
    assert_words(TEXTS("访问http://example.org/a网站"), DEFAULTS, "访问 网站");
    assert_words(TEXTS("rain fell.Rivers rose; HTTP caching"), DEFAULTS,
                 "rain fell rivers rose http caching");
}

static void a_message_keeps_its_subject_and_body(void **state)
{
    (void)state;
    assert_words(TEXTS("From: desk@example.org (Front Desk)\r\n"
                       "Subject: Re: orbit\r\n of Mars\r\n"
                       "Organization: Observatory\r\n\tNorth Wing\r\n"
                       "Lines: 4\r\n\r\n"
                       "Back Office writes:\r\n"
                       "> comets drift\r\n"
                       "Note: telescopes\r\n"),
                 DEFAULTS, "orbit mars comets drift note telescopes");
    assert_words(TEXTS("Teacher: rivers\nStudent: lakes\n\nThe poet wrote:\nverses"), DEFAULTS,
                 "teacher rivers student lakes poet verses");
}

static void encoded_lines_go(void **state)
{
    (void)state;
    assert_words(TEXTS("picture\n"
                       "M5&AE(')I=F5R(')U;G,@<&%S=\"!T:&4@;6EL;\"!A;F0@=6YD97(@=&AE(&)R\n"
                       "VGhlIHJpdmVyIHJ1bnMgcGFzdCB0aGUgbWlsbC+BhbmQgdW5kZXIg/GhlIGJyaWRnZS4=\n"
                       "MOUNTAINS, RIVERS, FORESTS, MEADOWS, GLACIERS, DESERTS, ISLANDS\n"),
                 DEFAULTS, "picture mountains rivers forests meadows glaciers deserts islands");
}

static void tokenized_text_is_only_split(void **state)
{
    (void)state;
    assert_words(TEXTS("The the\tC++  1999\u3000<br> a\u00A0http://x 的 ＡＢ", "", "x"),
                 OPTIONS(.tokenized = true), "The the C++ 1999 <br> a http://x 的 ＡＢ | | x");
    assert_words(TEXTS("The cat a dog"),
                 OPTIONS(.tokenized = true, .stopwords = "english", .min_length = 3), "cat dog");
}

static void a_stray_backslash_takes_no_word(void **state)
{
    (void)state;
    assert_words(TEXTS("apple\\npear.\\r\\nplum \\nfig\\tlime either\\kiwi "
                       "\\xe2\\x80\\x99date\\u2019 $a \\times b$ \\theta"),
                 DEFAULTS, "apple pear plum fig lime kiwi date");
}

static void user_names_and_retweets_go(void **state)
{
    (void)state;
    assert_words(TEXTS("RT @desk_9: floods #Climate via @news, ART @desk RT rises @ noon"),
                 DEFAULTS, "floods climate art rt rises noon");
    assert_words(TEXTS("天气//@新闻中心:比赛 @北京大学，经济"), DEFAULTS,
                 "天气 比赛 北京 大学 经济");
}

static void a_taggers_parts_of_speech_go(void **state)
{
    (void)state;
    assert_words(TEXTS("北京/ns 举行/v 凯美瑞/nz 发展/vn"), DEFAULTS, "北京 举行 凯美瑞 发展");
    assert_words(TEXTS("系统/linux 经济"), DEFAULTS, "系统 linux 经济");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_run_is_divided_like_any_other),
        cmocka_unit_test(each_word_has_one_spelling),
        cmocka_unit_test(labels_are_the_commonest_spelling),
        cmocka_unit_test(words_stay_whole_in_any_script),
        cmocka_unit_test(possessives_and_elisions_go),
        cmocka_unit_test(unspaced_scripts_are_segmented),
        cmocka_unit_test(segmented_chinese_is_taken_as_it_is),
        cmocka_unit_test(numbers_go_but_names_with_digits_stay),
        cmocka_unit_test(abbreviations_stay_whole),
        cmocka_unit_test(html_goes),
        cmocka_unit_test(addresses_go),
        cmocka_unit_test(a_message_keeps_its_subject_and_body),
        cmocka_unit_test(encoded_lines_go),
        cmocka_unit_test(tokenized_text_is_only_split),
        cmocka_unit_test(a_stray_backslash_takes_no_word),
        cmocka_unit_test(user_names_and_retweets_go),
        cmocka_unit_test(a_taggers_parts_of_speech_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
