//! Quantized and block-scaled types as text.

use std::io::{self, Write};

use super::Writer;
use crate::ir::{BlockScaled, Case, Granularity, Quantized, Scale, Storage};
use crate::tensor::ElementType;

impl Writer<'_> {
    pub(super) fn quantized(&mut self, quantized: &Quantized) -> io::Result<()> {
        match quantized {
            Quantized::Uniform { storage, expressed, granularity, scales } => {
                write!(self, "!quant.uniform<")?;
                self.storage(storage)?;
                write!(self, ":{expressed}")?;
                self.granularity_and_scales(granularity, scales)?;
            }
            Quantized::Any { storage, expressed } => {
                self.put("!quant.any<")?;
                self.storage(storage)?;
                if let Some(expressed) = expressed {
                    write!(self, ":{expressed}")?;
                }
            }
            Quantized::Calibrated { expressed, min, max } => {
                write!(self, "!quant.calibrated<{expressed}<{min}:{max}>")?;
            }
        }
        self.put(">")
    }

    /// `i8`, `u8` or `i8<-127:127>`.
    fn storage(&mut self, storage: &Storage) -> io::Result<()> {
        self.put(storage.type_name())?;
        if *storage != Storage::whole(storage.ty) {
            write!(self, "<{}:{}>", storage.range.start(), storage.range.end())?;
        }
        Ok(())
    }

    fn granularity_and_scales(
        &mut self,
        granularity: &Granularity,
        scales: &[Scale],
    ) -> io::Result<()> {
        match granularity {
            Granularity::PerTensor => {
                self.put(", ")?;
                self.scales(scales, &[], "")
            }
            Granularity::PerAxis(axis) => {
                write!(self, ":{axis}, ")?;
                self.scales(scales, &[scales.len()], ",")
            }
            Granularity::SubChannel { blocks, counts } => {
                self.put(":{")?;
                self.list(blocks, |out, block| write!(out, "{}:{}", block.axis, block.size))?;
                self.put("}, ")?;
                self.scales(scales, counts, ", ")
            }
        }
    }

    /// Lists of lists in braces, of the given shape.
    fn scales(&mut self, scales: &[Scale], shape: &[usize], separator: &str) -> io::Result<()> {
        let [count, inner @ ..] = shape else {
            let Scale { factor, zero_point } = scales[0];
            self.scalar(factor)?;
            return if zero_point == 0 { Ok(()) } else { write!(self, ":{zero_point}") };
        };
        for (index, item) in scales.chunks(scales.len() / count).enumerate() {
            self.put(if index == 0 { "{" } else { separator })?;
            self.scales(item, inner, separator)?;
        }
        self.put("}")
    }

    pub(super) fn block_scaled(&mut self, ty: &BlockScaled) -> io::Result<()> {
        let shape = Case::BlockShape32.name();
        write!(self, "!tosa.block_scaled<{shape}:{}:{}", ElementType::SCALE, ty.format.element())?;
        if let Some(scales) = &ty.scales {
            self.put(", {")?;
            // A scale is read as an `f64`, so the 8 bits of a NaN would come back as a tiny number.
            self.list(scales.scalars(), |out, scale| {
                if scale.to_float().is_nan() {
                    out.put("0x7FF8000000000000")
                } else {
                    out.scalar(scale)
                }
            })?;
            self.put("}")?;
        }
        self.put(">")
    }
}
