/*
 * Each *_kernel.c is compiled for the baseline instruction set and, on x86-64, for AVX2. It names
 * what it exports with TS_KERNEL(name); its header declares that with TS_DECLARE_KERNEL, and
 * callers take TS_PICK_KERNEL(name).
 */
#ifndef TS_BASE_ISA_H
#define TS_BASE_ISA_H

#include <stdbool.h>

#ifndef TS_ISA
#define TS_ISA baseline
#endif

#define TS_KERNEL_JOIN(name, isa) name##_##isa
#define TS_KERNEL_FOR(name, isa) TS_KERNEL_JOIN(name, isa)
#define TS_KERNEL(name) TS_KERNEL_FOR(name, TS_ISA)

/* `type` is a function type, or a struct of function pointers. */
#define TS_DECLARE_KERNEL(type, name) extern type name##_baseline, name##_avx2

#ifdef __x86_64__
#define TS_PICK_KERNEL(name) (ts_isa_has_avx2() ? &name##_avx2 : &name##_baseline)
#else
#define TS_PICK_KERNEL(name) (&name##_baseline)
#endif

/* False also when the environment has TOPICSCOPE_ISA=baseline. */
bool ts_isa_has_avx2(void);

#endif
