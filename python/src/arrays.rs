//! Arrays cross the border as `.npy` files in memory, so they convert just as with `--arg`.

use pyo3::pybacked::PyBackedBytes;
use tosa_opt::{Error, Tensor};

use crate::buffer::Buffer;
use crate::worker::failure;

/// The element type as MLIR writes it, and a `.npy` file, which may hold a wider one.
pub type Array = (String, Vec<u8>);

pub fn tensors(files: Vec<PyBackedBytes>) -> Result<Vec<Tensor>, Error> {
    files.into_iter().map(|file| Tensor::from_npy("the array", file)).collect()
}

pub fn array(tensor: &Tensor) -> Result<Array, Error> {
    let mut file = Buffer::default();
    tensor.write_npy(&mut file).map_err(|why| failure("cannot make an array", why))?;
    Ok((tensor.element_type(), file.0))
}

pub fn arrays(tensors: &[Tensor]) -> Result<Vec<Array>, Error> {
    tensors.iter().map(array).collect()
}
