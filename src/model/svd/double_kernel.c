#include <float.h>

typedef double real;
#define REAL_EPSILON DBL_EPSILON
#define KERNEL_NAME TS_KERNEL(ts_svd_double)

#include "model/svd/kernel_body.h"
