//! The custom syntax of each op. See [`super::format`] for what a format string says.

use crate::dialect::{OpKind, Releases};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `name operands {attributes} : (types) -> types`.
    Functional,
    Module,
    Function,
    Return,
    Yield,
    Call,
    Constant,
    /// `name operand : type to type`.
    Cast,
    If,
    While,
    Variable,
    VariableRead,
    VariableWrite,
    ScfIf,
    ScfFor,
    Formatted(&'static str),
}

/// The releases in which an op has a custom form.
pub fn custom_in(kind: OpKind) -> Releases {
    use OpKind::*;
    match kind {
        Foreign => Releases::NONE,
        Const => const { Releases::since(24) },
        QuantQCast | QuantDCast | QuantSCast => const { Releases::since(20) },
        _ if kind.def().is_tosa() => const { Releases::since(18) },
        _ => Releases::ALL,
    }
}

#[rustfmt::skip]
#[inline(always)]
pub fn form(kind: OpKind) -> Form {
    use OpKind::*;
    Form::Formatted(match kind {
        ArithNegF | MathAbsF | MathAtan | MathCeil | MathCos | MathErf | MathExp | MathExp2 | MathExpM1 | MathFloor
        | MathLog | MathLog10 | MathLog1p | MathLog2 | MathRound | MathRoundEven | MathRsqrt | MathSin | MathSqrt
        | MathTan | MathTanh | MathTrunc =>
            " {input}(? fastmath{fastmath}?){attrs} : {type input}",
        MathAbsI | MathCtlz | TensorRank =>
            " {input}{attrs} : {type input}",
        ArithAddF | ArithMulF | ArithSubF | ArithDivF =>
            " {lhs}, {rhs}(? {roundingmode}?)(? fastmath{fastmath}?){attrs} : {type lhs}",
        ArithRemF | ArithMaxNumF | ArithMinNumF | ArithMaximumF | ArithMinimumF | MathAtan2 | MathCopySign | MathPowF =>
            " {lhs}, {rhs}(? fastmath{fastmath}?){attrs} : {type lhs}",
        ArithAddI | ArithMulI | ArithSubI | ArithShlI =>
            " {lhs}, {rhs}(? overflow{overflowFlags}?){attrs} : {type lhs}",
        ArithDivSi | ArithDivUi | ArithShrSi | ArithShrUi =>
            " {lhs}, {rhs}(? exact{isExact}?){attrs} : {type lhs}",
        ArithCeilDivSi | ArithCeilDivUi | ArithFloorDivSi | ArithRemSi | ArithRemUi | ArithAndI | ArithOrI | ArithXorI
        | ArithMaxSi | ArithMaxUi | ArithMinSi | ArithMinUi | ArithMulSiExtended | ArithMulUiExtended =>
            " {lhs}, {rhs}{attrs} : {type lhs}",
        MathFPowI => " {lhs}, {rhs}(? fastmath{fastmath}?){attrs} : {type lhs}, {type rhs}",
        MathFma => " {a}, {b}, {c}(? {roundingmode}?)(? fastmath{fastmath}?){attrs} : {type a}",
        ArithCmpI => " {predicate}, {lhs}, {rhs}{attrs} : {type lhs}",
        ArithCmpF => " {predicate}, {lhs}, {rhs}(? fastmath{fastmath}?){attrs} : {type lhs}",
        ArithSelect => " {condition}, {on_true}, {on_false}{attrs} : {select_types}",

        ArithExtUi | ArithUiToFp | ArithIndexCastUi => " {input}(? nneg{nonNeg}?){attrs} : {type input} to {results}",
        ArithExtSi | ArithSiToFp | ArithFpToSi | ArithFpToUi | ArithIndexCast | ArithBitcast | IndexCastS | IndexCastU
        | TensorBitcast | QuantQCast | QuantDCast | QuantSCast | MemrefCast | BufferClone | VectorBroadcast =>
            " {input}{attrs} : {type input} to {results}",
        ArithTruncI => " {input}(? overflow{overflowFlags}?){attrs} : {type input} to {results}",
        ArithExtF => " {input}(? fastmath{fastmath}?){attrs} : {type input} to {results}",
        ArithTruncF => " {input}(? {roundingmode}?)(? fastmath{fastmath}?){attrs} : {type input} to {results}",
        
        UnrealizedCast => "(? {inputs} : {type inputs}?) to {results}{attrs}",
        ShapeOf => " {input}{attrs} : {type input} -> {results}",

        IndexAdd | IndexSub | IndexMul | IndexDivS | IndexDivU | IndexRemS | IndexRemU | IndexMaxS | IndexMaxU
        | IndexMinS | IndexMinU =>
            " {lhs}, {rhs}{attrs}",
        IndexConstant => "{attrs} {value}",

        TensorEmpty => "({sizes}){attrs} : {results}",
        TensorDim | MemrefDim => "{attrs} {input}, {axis} : {type input}",
        TensorExtract | MemrefLoad => " {input}[{indices}]{attrs} : {type input}",
        TensorInsert => " {element} into {into}[{indices}]{attrs} : {type into}",
        TensorFromElements => " {elements}{attrs} : {results}",
        TensorSplat => " {element}(?[{sizes}]?){attrs} : {results}",
        TensorGenerate => " {sizes} {body}{attrs} : {results}",
        TensorExtractSlice | MemrefSubview =>
            " {input}{static_offsets} {static_sizes} {static_strides}{attrs} : {type input} to {results}",
        TensorInsertSlice =>
            " {input} into {into}{static_offsets} {static_sizes} {static_strides}{attrs} : {type input} into {type into}",
        TensorCollapseShape | MemrefCollapseShape => " {input} {reassociation}{attrs} : {type input} into {results}",
        TensorExpandShape | MemrefExpandShape =>
            " {input} {reassociation}(? output_shape {static_output_shape}?){attrs} : {type input} into {results}",
        TensorReshape => " {input}({shape}){attrs} : ({type input}, {type shape}) -> {results}",
        TensorConcat => " dim({dim}) {inputs}{attrs} : {signature}",
        TensorPad =>
            " {input}(? nofold{nofold}?) low{static_low} high{static_high} {body}{attrs} : {type input} to {results}",

        LinalgGeneric =>
            " {traits}(? ins({ins} : {type ins})?)(? outs({outs} : {type outs})?)(? attrs = {attrs}?) {body}\
            (? -> {result_list}?)",
        LinalgMatmul | LinalgBatchMatmul =>
            "(? indexing_maps = {indexing_maps}?){attrs}(? ins({ins} : {type ins})?)(? outs({outs} : {type outs})?)\
            {more_attrs}(? -> {result_list}?)",
        LinalgFill | LinalgCopy | LinalgSelect | LinalgAdd | LinalgSub | LinalgMul | LinalgDiv | LinalgMax | LinalgMin
        | LinalgAbs | LinalgNegF | LinalgExp | LinalgLog | LinalgSqrt | LinalgRsqrt | LinalgTanh | LinalgErf
        | LinalgDot | LinalgMatvec | LinalgMatmulQ | LinalgBatchMatmulQ | LinalgConv2dFhwc | LinalgConv2dFhwcQ
        | LinalgConv2dHwcf | LinalgConv2dHwcfQ | LinalgConv2dNchw | LinalgConv3d | LinalgConv3dQ | LinalgDepthwiseHwc
        | LinalgDepthwise | LinalgDepthwiseQ | LinalgPoolSum | LinalgPoolMax | LinalgPoolMaxUnsigned =>
            "{attrs}(? ins({ins} : {type ins})?)(? outs({outs} : {type outs})?){more_attrs}(? -> {result_list}?)",
        LinalgSoftmax =>
            "{attrs} dimension({dimension}) ins({ins} : {type ins}) outs({outs} : {type outs})(? -> {result_list}?)",
        LinalgTranspose => " ins({ins} : {type ins}) outs({outs} : {type outs}) permutation = {permutation} {attrs}",
        LinalgBroadcast => " ins({ins} : {type ins}) outs({outs} : {type outs}) dimensions = {dimensions} {attrs}",
        LinalgReduce =>
            "{combiner}(? ins({ins} : {type ins})?)(? outs({outs} : {type outs})?) dimensions = {dimensions} \
            {attrs}{reducer}",
        LinalgIndex => " {dim}{attrs} : {results}",
        ScfCondition => "({condition}){attrs}(? {values} : {type values}?)",

        Global => " {visibility}(? mutable{is_mutable}?) {symbol}(?({value})?) : {type}{attrs}",
        GlobalLoad | GlobalLoadConst => " {global} : {results}{attrs}",
        GlobalStore => " {global} = {input} : {type input}{attrs}",

        MemrefAlloc | MemrefAlloca => "({sizes})(?[{symbols}]?){attrs} : {results}",
        MemrefDealloc => " {input}{attrs} : {type input}",
        MemrefStore => " {element}, {into}[{indices}]{attrs} : {type into}",
        MemrefCopy => " {input}, {into}{attrs} : {type input} to {type into}",
        MemrefReinterpretCast =>
            " {input} to offset: {static_offsets}, sizes: {static_sizes}, strides: {static_strides}{attrs} : \
             {type input} to {results}",
        MemrefGlobal => "(? {sym_visibility}?)(? constant{constant}?) {symbol} : {type}{initializer}{attrs}",
        MemrefGetGlobal => " {name} : {results}{attrs}",
        ToBuffer => " {input}(? read_only{read_only}?){attrs} : {buffer_types}",
        ToTensor => " {input}(? restrict{restrict}?)(? writable{writable}?){attrs} : {buffer_types}",
        AllocTensor => "({sizes})(? copy({copy})?)(? size_hint={size_hint}?){attrs} : {results}",
        Materialize =>
            " {input} in(? restrict{restrict}?)(? writable{writable}?) {into}{attrs} : \
             ({type input}, {type into}) -> {result_list}",

        VectorPrint =>
            "(? {inputs} : {type inputs}?)(? str {stringLiteral}?)(? punctuation {punctuation}?){attrs}",
        VectorLoad => " {input}[{indices}]{attrs} : {type input}, {results}",
        VectorStore => " {vector}, {into}[{indices}]{attrs} : {type into}, {type vector}",
        VectorTransferRead => " {input}[{indices}], {padding}{attrs} : {type input}, {results}",
        VectorTransferWrite => " {vector}, {into}[{indices}]{attrs} : {type vector}, {type into}",
        VectorFma => " {a}, {b}, {c}{attrs} : {type a}",
        VectorReduction =>
            " {kind}, {input}(?, {start}?)(? fastmath{fastmath}?){attrs} : {type input} into {results}",

        AffineFor => " {loop}{attrs}",
        AffineLoad => " {input}{subscripts}{attrs} : {type input}",
        AffineStore => " {element}, {into}{subscripts}{attrs} : {type into}",
        AffineApply | AffineMin | AffineMax => " {applied}{attrs}",
        Branch => " {successor inputs}{attrs}",
        CondBranch => " {condition}, {successor on_true}, {successor on_false}{attrs}",
        Assert => " {condition}, {msg}{attrs}",
        AddressOf => " {global_name}{attrs} : {results}",

        // No format string can say these.
        Module => return Form::Module,
        Function => return Form::Function,
        Return | TensorYield | LinalgYield | ScfYield | AffineYield => return Form::Return,
        Call => return Form::Call,
        ArithConstant => return Form::Constant,
        TensorCast => return Form::Cast,
        ScfIf => return Form::ScfIf,
        ScfFor => return Form::ScfFor,
        CondIf => return Form::If,
        WhileLoop | ScfWhile => return Form::While,
        Yield => return Form::Yield,
        Variable => return Form::Variable,
        VariableRead => return Form::VariableRead,
        VariableWrite => return Form::VariableWrite,
        _ => return Form::Functional,
    })
}

/// What an op's results are called, if not by number.
pub fn result_names(kind: OpKind) -> &'static [&'static str] {
    use OpKind::*;
    match kind {
        Fft2d | Rfft2d => &["output_real", "output_imag"],
        CastToBlockScaled => &["output_data", "output_scale"],
        ArithMulSiExtended | ArithMulUiExtended => &["low", "high"],
        TensorCast | MemrefCast => &["cast"],
        TensorDim | MemrefDim => &["dim"],
        TensorRank => &["rank"],
        MemrefAlloc => &["alloc"],
        MemrefAlloca => &["alloca"],
        MemrefSubview => &["subview"],
        MemrefReinterpretCast => &["reinterpret_cast"],
        MemrefCollapseShape => &["collapse_shape"],
        MemrefExpandShape => &["expand_shape"],
        TensorExtract => &["extracted"],
        TensorInsert => &["inserted"],
        TensorFromElements => &["from_elements"],
        TensorSplat => &["splat"],
        TensorGenerate => &["generated"],
        TensorExtractSlice => &["extracted_slice"],
        TensorInsertSlice => &["inserted_slice"],
        TensorCollapseShape => &["collapsed"],
        TensorExpandShape => &["expanded"],
        TensorReshape => &["reshape"],
        TensorConcat => &["concat"],
        TensorPad => &["padded"],
        LinalgReduce => &["reduced"],
        LinalgTranspose => &["transposed"],
        LinalgBroadcast => &["broadcasted"],
        _ => &[],
    }
}

/// What the arguments of an op's body are called, for each group of operands.
pub fn argument_names(kind: OpKind) -> &'static [&'static str] {
    match kind {
        OpKind::LinalgGeneric => &["in", "out"],
        OpKind::LinalgReduce => &["in", "init"],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::formats::text::format::Format;

    #[test]
    fn each_grouped_op_has_a_valid_format_string() {
        for &kind in OpKind::VARIANTS {
            let has_format = Format::of(kind).is_some();
            assert_eq!(has_format, kind.def().grouping.is_some(), "{kind:?}");
            assert!(
                form(kind) != Form::Functional || kind.def().is_tosa() || kind == OpKind::Foreign,
                "{kind:?}"
            );
        }
    }
}
