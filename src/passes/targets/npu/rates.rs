//! Cycles for each unit of work. `scripts/fit_npu_costs.py` writes this file.

use super::work::Rates;

#[rustfmt::skip]
pub static OF_U55: Rates = [
    134.0, // Start
    1.0, // ExternalStart
    25.0, // ElementwiseStart
    0.00924, // ConvolutionProduct
    0.0714, // DepthwiseProduct
    0.887, // MatrixProduct
    0.293, // PooledElement
    0.56, // ComparedElement
    0.227, // SummedElement
    1.0, // RereadByte
    0.633, // KernelResult
    1.2, // CopiedElement
    1.85, // FilledElement
    1.06, // LookedUpElement
    1.33, // RescaledWideElement
    8.96, // RescaledPerChannelElement
    1.5, // AddedElement
    0.729, // OtherElement
    0.54, // WideElement
    1.0, // ChainedElement
    0.361, // TransposedElement
    0.562, // ShallowTransposedElement
    1.25, // ResizedElement
    800.0, // IndexedRow
    1.08, // WeightByte
    0.355, // ConstantOperandElement
    8.1, // ConstantAcrossDepthElement
    1.0, // ReadByte
    1.0, // KernelReadByte
    1.0, // StreamedByte
    1.0, // WrittenByte
];

#[rustfmt::skip]
pub static OF_U85: Rates = [
    179.0, // Start
    349.0, // ExternalStart
    137.0, // ElementwiseStart
    0.005, // ConvolutionProduct
    0.0521, // DepthwiseProduct
    0.004, // MatrixProduct
    0.18, // PooledElement
    0.571, // ComparedElement
    0.0568, // SummedElement
    0.0488, // RereadByte
    0.5, // KernelResult
    0.55, // CopiedElement
    0.556, // FilledElement
    0.707, // LookedUpElement
    2.0, // RescaledWideElement
    2.2, // RescaledPerChannelElement
    0.208, // AddedElement
    0.208, // OtherElement
    0.25, // WideElement
    0.167, // ChainedElement
    0.59, // TransposedElement
    0.5, // ShallowTransposedElement
    0.233, // ResizedElement
    800.0, // IndexedRow
    0.366, // WeightByte
    0.00987, // ConstantOperandElement
    0.033, // ConstantAcrossDepthElement
    0.291, // ReadByte
    0.28, // KernelReadByte
    0.38, // StreamedByte
    0.0979, // WrittenByte
];
