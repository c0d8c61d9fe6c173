/* The kinds of value an option can have: how each is read from text and written back. */
#ifndef TS_RUN_OPTION_TYPES_H
#define TS_RUN_OPTION_TYPES_H

#include "topicscope/recipe.h"

struct ts_option_type {
    /* `value` points at the option's field. `text` is not empty. */
    enum ts_status (*parse)(const struct ts_option *option, const char *text, void *value,
                            struct ts_error *error);
    void (*format)(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE]);
};

extern const struct ts_option_type ts_type_flag;        /* bool */
extern const struct ts_option_type ts_type_text;        /* char[] */
extern const struct ts_option_type ts_type_name;        /* char[]: one of the choices */
extern const struct ts_option_type ts_type_choice;      /* an enum: the index of a choice */
extern const struct ts_option_type ts_type_count;       /* unsigned; 0 is left to the program */
extern const struct ts_option_type ts_type_real;        /* double */
extern const struct ts_option_type ts_type_share;       /* double, also as "5%"; 0 as for a count */
extern const struct ts_option_type ts_type_holdout;     /* a share, or "auto" */
extern const struct ts_option_type ts_type_pace;        /* a real, "auto" or "max" */
extern const struct ts_option_type ts_type_count_list;  /* struct ts_list, also as "1-5" */
extern const struct ts_option_type ts_type_choice_list; /* struct ts_list of indices */

#endif
