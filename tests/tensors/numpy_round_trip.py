"""Exchanges arrays with NumPy through DLPack. Usage: numpy_round_trip.py LIBRARY"""

import ctypes
import sys
import unittest
import weakref
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_uint64, c_void_p, py_object

import numpy as np

lib = ctypes.CDLL(sys.argv.pop(1))
FLOAT16, FLOAT32, CPU = 10, 12, 1
# A capsule keeps the address of its name.
FRESH, USED = b"dltensor", b"used_dltensor"


def declare(library, name, result, *parameters):
    function = getattr(library, name)
    function.restype, function.argtypes = result, parameters
    return function


capsule_new = declare(ctypes.pythonapi, "PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
capsule_pointer = declare(ctypes.pythonapi, "PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
capsule_rename = declare(ctypes.pythonapi, "PyCapsule_SetName", c_int, py_object, c_char_p)
last_error = declare(lib, "paddle_last_error", c_char_p)
from_dlpack = declare(lib, "paddle_tensor_from_dlpack", c_void_p, c_void_p)
create = declare(lib, "paddle_tensor_create", c_void_p, POINTER(c_int64), c_uint64, c_int, c_int)


def call(name, tensor, *arguments):
    if getattr(lib, "paddle_tensor_" + name)(c_void_p(tensor), *arguments) != 0:
        raise RuntimeError(last_error())


def to_tensor(array):
    capsule = array.__dlpack__()
    tensor = from_dlpack(capsule_pointer(capsule, FRESH))
    if not tensor:
        raise RuntimeError(last_error())
    capsule_rename(capsule, USED)
    return tensor


class Exported:
    def __init__(self, tensor):
        self.tensor = tensor

    def __dlpack__(self, stream=None):
        managed = c_void_p()
        call("to_dlpack", self.tensor, byref(managed))
        return capsule_new(managed, FRESH, None)

    def __dlpack_device__(self):
        return (1, 0)


class Writable:
    """NumPy marks all that comes in the old struct read-only, since that has no flags.

    This describes the same memory, as NumPy understood it, without the mark.
    """

    def __init__(self, array):
        self.array = array
        self.__array_interface__ = dict(array.__array_interface__, data=(array.ctypes.data, False))


def write(tensor, values):
    packed = np.array(values, order="C")
    call("set_value", tensor, c_void_p(packed.ctypes.data))


def read(tensor, like):
    values = np.empty(like.shape, like.dtype)
    call("get_value", tensor, c_void_p(values.ctypes.data))
    return values


class RoundTrip(unittest.TestCase):
    def assert_same(self, got, want):
        self.assertEqual((got.dtype, got.tolist()), (want.dtype, want.tolist()))

    def test_numpys_memory_is_written_from_both_sides(self):
        views = [np.s_[...], np.s_[::-1, 1:, ::2], np.s_[1, 2, 3, ...], np.s_[:, :0], None]
        for code in "i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 c8 c16".split():
            for view in views:
                with self.subTest(type=code, view=view):
                    whole = np.arange(24).astype(code).reshape(2, 3, 4)
                    array = whole.T if view is None else whole[view]
                    tensor = to_tensor(array)
                    back = np.from_dlpack(Exported(tensor))
                    want = (array + 50).astype(code)
                    write(tensor, want)
                    self.assert_same(array, want)
                    array[...] = want = (want * 3).astype(code)
                    self.assert_same(read(tensor, array), want)
                    call("destroy", tensor)
                    self.assert_same(back, want)

    def test_our_memory_is_written_from_both_sides(self):
        tensor = create((c_int64 * 2)(2, 3), 2, FLOAT32, CPU)
        array = np.asarray(Writable(np.from_dlpack(Exported(tensor))))
        want = np.arange(6, dtype="f4").reshape(2, 3)
        write(tensor, want)
        self.assert_same(array, want)
        array[1, 2] = want[1, 2] = -7
        self.assert_same(read(tensor, array), want)
        call("destroy", tensor)

    def test_the_array_lives_until_its_last_holder_goes(self):
        array = np.ones(5)
        alive = weakref.ref(array)
        tensor = to_tensor(array)
        back = np.from_dlpack(Exported(tensor))
        del array
        call("destroy", tensor)
        self.assertIsNotNone(alive())
        del back
        self.assertIsNone(alive())

    def test_float16_rounds_as_in_numpy(self):
        random = np.random.default_rng(1)
        array = random.standard_normal(100000) * 2.0 ** random.integers(-28, 13, 100000)
        tensor = to_tensor(array)
        call("cast", tensor, c_void_p(tensor), FLOAT16)
        self.assert_same(np.from_dlpack(Exported(tensor)), array.astype("f2"))
        call("destroy", tensor)


unittest.main()
