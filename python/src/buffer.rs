//! The memory of Python objects as slices. All of the module's `unsafe` is here.

use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;

use crate::value_error;

/// A contiguous array, which its owner can neither free nor resize while this exists.
pub struct Readable<T>(PyBuffer<T>);

/// The bytes of an array that the package has just made, and shown to nobody else.
pub struct Writable(PyBuffer<u8>);

impl<T: Element> Readable<T> {
    #[allow(unsafe_code)]
    pub fn get(&self) -> &[T] {
        let Some(slice) = self.0.as_slice_ptr() else { return &[] };
        // SAFETY: the buffer keeps the memory alive, and has checked its type and alignment. As
        // with NumPy's own functions, no thread may write to an array while a call reads it.
        unsafe { slice.as_ref() }
    }
}

impl Writable {
    #[allow(unsafe_code)]
    pub fn get(&mut self) -> &mut [u8] {
        let Some(mut slice) = self.0.as_slice_ptr() else { return &mut [] };
        // SAFETY: the buffer keeps the memory alive and is not read-only. Nothing else uses a
        // fresh array until the call returns.
        unsafe { slice.as_mut() }
    }
}

impl<T: Element> FromPyObject<'_, '_> for Readable<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let buffer = PyBuffer::get(&object)?;
        match buffer.is_c_contiguous() {
            true => Ok(Self(buffer)),
            false => Err(value_error("the array is not contiguous")),
        }
    }
}

impl FromPyObject<'_, '_> for Writable {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Readable(buffer) = object.extract()?;
        match buffer.readonly() {
            true => Err(value_error("the array is read-only")),
            false => Ok(Self(buffer)),
        }
    }
}
