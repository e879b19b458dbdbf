"""Values as the bytes that steps hand on: MessagePack with NumPy arrays, so nothing is ever unpickled."""

import io
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")
ARRAY = 1


def _pack_array(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"A step cannot hand on a {type(value).__name__}.")
    buffer = io.BytesIO()
    np.save(buffer, value, allow_pickle=False)
    return msgspec.msgpack.Ext(ARRAY, buffer.getvalue())


def pack(value: Any) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_pack_array)


def unpack(data: bytes, shape: type[T]) -> T:
    return msgspec.msgpack.decode(data, type=shape, ext_hook=lambda _code, array: np.load(io.BytesIO(array)))
