// Hints to the compiler.
#ifndef PD_MATH_COMPILER_H
#define PD_MATH_COMPILER_H

// Under a sanitizer every copy of a template is so large that the kernels take minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PD_COMPACT_CODE
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || \
    __has_feature(undefined_behavior_sanitizer)
#define PD_COMPACT_CODE
#endif
#endif

// For a function that GPU kernels call too.
#ifdef __CUDACC__
#define PD_PORTABLE static inline __host__ __device__
#else
#define PD_PORTABLE static inline
#endif

// For a function that is a template: called with constants, so that its branches fold away.
#ifndef PD_INLINE
#ifdef PD_COMPACT_CODE
#define PD_INLINE PD_PORTABLE
#else
#define PD_INLINE PD_PORTABLE __attribute__((always_inline))
#endif
#endif

#define PD_NOINLINE __attribute__((noinline))
#define PD_COLD __attribute__((cold, noinline))
// Fork handlers are registered so early because a fork that has begun does not run new ones.
#define PD_AT_LOAD __attribute__((constructor))
#define PD_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#endif
