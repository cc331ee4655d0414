/*
 * Statuses, element types and messages of the OpenVINO-style face.
 *
 * OV RULES (every ov_ function)
 * Errors: a failed call changes nothing, its outputs included, and sets paddle_last_error(). A NULL
 *   pointer gives INVALID_C_PARAM. GENERAL_ERROR also sets the message of ov_get_last_err_msg.
 * Threads: any number of threads may read a tensor at once; a call that changes one needs it to
 *   itself.
 *
 * The enumerators have no prefix, so <paddle/capi.h> never includes this.
 */
#ifndef PADDLE_CAPI_OV_COMMON_H
#define PADDLE_CAPI_OV_COMMON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#define OPENVINO_C_API_EXTERN extern "C"
#else
#define OPENVINO_C_API_EXTERN
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define OPENVINO_C_API(type) OPENVINO_C_API_EXTERN __attribute__((visibility("default"))) type
#define OPENVINO_C_VAR(type) OPENVINO_C_API(type)
/* NOLINTEND(bugprone-macro-parentheses) */
#define OPENVINO_C_API_CALLBACK
#define OV_NODISCARD __attribute__((warn_unused_result))

typedef enum {
  OK = 0,
  GENERAL_ERROR = -1,
  NOT_IMPLEMENTED = -2,
  NETWORK_NOT_LOADED = -3,
  PARAMETER_MISMATCH = -4,
  NOT_FOUND = -5,
  OUT_OF_BOUNDS = -6,
  UNEXPECTED = -7,
  REQUEST_BUSY = -8,
  RESULT_NOT_READY = -9,
  NOT_ALLOCATED = -10,
  INFER_NOT_STARTED = -11,
  NETWORK_NOT_READ = -12,
  INFER_CANCELLED = -13,
  INVALID_C_PARAM = -14,
  UNKNOWN_C_ERROR = -15,
  NOT_IMPLEMENT_C_METHOD = -16,
  UNKNOW_EXCEPTION = -17
} ov_status_e;

/** Numbered as in OpenVINO 2025.1 and later. Types below a byte are packed over a whole tensor. */
typedef enum {
  DYNAMIC = 0,
  UNDEFINED = DYNAMIC, /* the name in older releases */
  BOOLEAN = 1,
  BF16 = 2,
  F16 = 3,
  F32 = 4,
  F64 = 5,
  I4 = 6,
  I8 = 7,
  I16 = 8,
  I32 = 9,
  I64 = 10,
  U1 = 11,
  U2 = 12,
  U3 = 13, /* eight to three bytes */
  U4 = 14,
  U6 = 15, /* four to three bytes */
  U8 = 16,
  U16 = 17,
  U32 = 18,
  U64 = 19,
  NF4 = 20,
  F8E4M3 = 21,
  F8E5M3 = 22, /* in truth e5m2 */
  STRING = 23, /* 32-byte records that begin with a char* and a size_t length */
  F4E2M1 = 24,
  F8E8M0 = 25
} ov_element_type_e;

/**
 * OpenVINO's text for a status.
 * Ownership: a static string. Errors: none. Threads: any.
 */
OPENVINO_C_API(const char *) ov_get_error_info(ov_status_e status);

/**
 * The message of the latest GENERAL_ERROR in any thread; NULL if there was none.
 * Ownership: a new copy, for ov_free. Errors: NULL without memory. Threads: any.
 */
OPENVINO_C_API(const char *) ov_get_last_err_msg(void);

/**
 * Frees a string that an ov_ function made. NULL is accepted.
 * Ownership: ends the string. Errors: none. Threads: any.
 */
OPENVINO_C_API(void) ov_free(const char *content);

#endif
