//! Arrays cross the border as `.npy` files in memory, so they convert just as with `--arg`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tosa_opt::{Error, Function, Tensor};

use crate::buffer::Buffer;
use crate::worker::failure;

/// The element type as MLIR writes it, and a `.npy` file, which may hold a wider one.
pub type Array = (String, Vec<u8>);

/// Those of one call of a function.
#[derive(FromPyObject)]
pub enum Arguments {
    InOrder(Vec<PyBackedBytes>),
    ByName(Vec<(String, PyBackedBytes)>),
}

impl Arguments {
    pub fn of(self, function: Function) -> Result<Vec<Tensor>, Error> {
        let tensor = |file| Tensor::from_npy("the array", file);
        match self {
            Self::InOrder(files) => files.into_iter().map(tensor).collect(),
            Self::ByName(files) => {
                let named = files.into_iter().map(|(name, file)| Ok((name, tensor(file)?)));
                function.arguments_by_name(named.collect::<Result<_, Error>>()?)
            }
        }
    }
}

pub fn array(tensor: &Tensor) -> Result<Array, Error> {
    let mut file = Buffer::default();
    tensor.write_npy(&mut file).map_err(|why| failure("cannot make an array", why))?;
    Ok((tensor.element_type(), file.0))
}

pub fn arrays(tensors: &[Tensor]) -> Result<Vec<Array>, Error> {
    tensors.iter().map(array).collect()
}
