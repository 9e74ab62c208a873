//! Constants that give every element of a shaped type: `dense<[1, 2]> : tensor<2xi32>`.

use super::primitive::holds;
use super::{
    ApFloat, ApInt, ArrayAttr, AttrCast, AttrData, AttrKind, Attribute, ElementLayout,
    ElementsAttr, Primitive, StringAttr,
};
use crate::context::{Context, InvalidValue, Texts, fields, require, valid, view};
use crate::types::{ShapedType, Type};

/// Fails unless `count` elements are one or all of those of `ty`.
fn check_count(ctx: &Context, ty: ShapedType, count: usize) -> Result<(), InvalidValue> {
    require!(ty.has_static_shape(ctx), "elements literal type must have static shape");
    let fits = count == 1 || ty.num_elements(ctx) == Some(count as i64);
    require!(fits, "{count} elements do not fill '{}'", ty.display(ctx));
    Ok(())
}

view! {
    /// A dense constant of numbers or strings. If all its elements are the same it is a *splat*,
    /// and stores one. Each constructor takes either one value or all, in row-major order.
    DenseElementsAttr(ElementsAttr): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::DenseNumbers(..) | AttrData::DenseStrings(..)))
}

impl DenseElementsAttr {
    /// A constant of Rust's numbers. A complex element takes two.
    ///
    /// # Panics
    /// If `T` is not of the elements' kind and width, or the count is wrong.
    #[track_caller]
    pub fn new<T: Primitive>(ctx: &Context, ty: impl Into<ShapedType>, values: &[T]) -> Self {
        let ty = ty.into();
        let layout =
            ElementLayout::of(ctx, ty.element_type(ctx)).filter(|layout| holds::<T>(layout.scalar));
        let Some(layout) = layout else {
            panic!("the elements of '{}' are not {}", ty.display(ctx), std::any::type_name::<T>());
        };
        let mut bytes = Vec::with_capacity(size_of_val(values) + size_of::<u64>());
        layout.append_words(values.iter().map(|value| value.to_word()), &mut bytes);
        valid(Self::try_from_bytes(ctx, ty, bytes))
    }

    /// Every element is `value`. Panics where [`Self::try_from_attributes`] fails.
    #[track_caller]
    pub fn splat(ctx: &Context, ty: impl Into<ShapedType>, value: impl Into<Attribute>) -> Self {
        valid(Self::try_from_attributes(ctx, ty.into(), &[value.into()]))
    }

    /// A constant of attributes of the element type. A complex element is an array of two, and any
    /// element that is not a number is a string.
    pub fn try_from_attributes(
        ctx: &Context,
        ty: ShapedType,
        values: &[Attribute],
    ) -> Result<Self, InvalidValue> {
        let element = ty.element_type(ctx);
        let mismatch = |value: Attribute| {
            InvalidValue(format!(
                "{} is not of type '{}'",
                value.display(ctx),
                element.display(ctx)
            ))
        };
        let Some(layout) = ElementLayout::of(ctx, element) else {
            let text = |&value: &Attribute| {
                Ok(value.cast::<StringAttr>(ctx).ok_or_else(|| mismatch(value))?.bytes(ctx))
            };
            return Self::try_from_texts(
                ctx,
                ty,
                values.iter().map(text).collect::<Result<_, _>>()?,
            );
        };
        let mut bytes = Vec::new();
        for value in values {
            let pair = value.cast::<ArrayAttr>(ctx).filter(|_| layout.parts == 2);
            let parts = pair.map_or(std::slice::from_ref(value), |pair| pair.elements(ctx));
            for part in parts {
                let fits = parts.len() == layout.parts && part.ty(ctx) == Some(layout.scalar);
                let bits = match part.kind(ctx) {
                    AttrKind::Integer(part) if fits => part.value(ctx),
                    AttrKind::Float(part) if fits => part.value(ctx).bitcast_to_int(),
                    _ => return Err(mismatch(*value)),
                };
                layout.append(&bits, &mut bytes);
            }
        }
        Self::try_from_bytes(ctx, ty, bytes)
    }

    /// A constant of numbers, from the bits of each scalar.
    pub fn try_from_bits(
        ctx: &Context,
        ty: ShapedType,
        scalars: impl IntoIterator<Item = ApInt>,
    ) -> Result<Self, InvalidValue> {
        let (layout, mut bytes) = (numeric_layout(ctx, ty)?, Vec::new());
        for bits in scalars {
            require!(bits.width() == layout.width, "expected values of {} bits", layout.width);
            layout.append(&bits, &mut bytes);
        }
        Self::try_from_bytes(ctx, ty, bytes)
    }

    /// A constant of numbers, each scalar in whole little-endian bytes. An `i1` takes a byte.
    pub fn try_from_bytes(
        ctx: &Context,
        ty: ShapedType,
        mut bytes: Vec<u8>,
    ) -> Result<Self, InvalidValue> {
        let layout = numeric_layout(ctx, ty)?;
        let unused_bits = layout.scalar_bytes() as u32 * 8 - layout.width;
        if unused_bits > 0 {
            let scalars = bytes.chunks_exact_mut(layout.scalar_bytes());
            scalars
                .flat_map(<[u8]>::last_mut)
                .for_each(|last| *last &= (0xffu32 >> unused_bits) as u8);
        }
        let size = layout.element_bytes();
        require!(bytes.len().is_multiple_of(size), "each element must have {size} bytes");
        check_count(ctx, ty, bytes.len() / size)?;
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        bytes.shrink_to_fit();
        Ok(AttrData::DenseNumbers(ty, bytes).intern(ctx))
    }

    /// A constant whose elements are not numbers, from the text of each.
    pub fn try_from_strings(
        ctx: &Context,
        ty: ShapedType,
        strings: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Self, InvalidValue> {
        Self::try_from_texts(ctx, ty, strings.into_iter().collect())
    }

    pub(crate) fn try_from_texts(
        ctx: &Context,
        ty: ShapedType,
        mut strings: Texts,
    ) -> Result<Self, InvalidValue> {
        let is_numeric = ElementLayout::of(ctx, ty.element_type(ctx)).is_some();
        require!(!is_numeric, "the elements of '{}' are numbers", ty.display(ctx));
        check_count(ctx, ty, strings.len())?;
        if strings.len() > 1 && (1..strings.len()).all(|index| strings.get(index) == strings.get(0))
        {
            strings = Texts::from_iter([strings.get(0)]);
        }
        Ok(AttrData::DenseStrings(ty, strings.into()).intern(ctx))
    }

    /// The number of elements, or `usize::MAX` for a splat of more.
    pub fn len(self, ctx: &Context) -> usize {
        self.ty(ctx).num_elements(ctx).and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
    }

    /// Whether there are no elements.
    pub fn is_empty(self, ctx: &Context) -> bool {
        self.len(ctx) == 0
    }

    pub(crate) fn stored_len(self, ctx: &Context) -> usize {
        match self.numbers(ctx) {
            Some((layout, bytes)) => bytes.len() / layout.element_bytes(),
            None => fields!(self, ctx, AttrData::DenseStrings(_, strings) => strings.len()),
        }
    }

    /// Whether one value stands for all elements.
    pub fn is_splat(self, ctx: &Context) -> bool {
        self.stored_len(ctx) == 1
    }

    /// The value of a splat.
    pub fn splat_value(self, ctx: &Context) -> Option<Attribute> {
        self.is_splat(ctx).then(|| self.stored(ctx, 0))
    }

    /// The element at a row-major index, in the form that [`Self::try_from_attributes`] takes.
    pub fn get(self, ctx: &Context, index: usize) -> Option<Attribute> {
        (index < self.len(ctx)).then(|| self.stored(ctx, index % self.stored_len(ctx)))
    }

    /// Each element, in the form that [`Self::try_from_attributes`] takes.
    pub fn attributes(self, ctx: &Context) -> impl ExactSizeIterator<Item = Attribute> {
        let stored = self.stored_len(ctx);
        (0..self.len(ctx)).map(move |index| self.stored(ctx, index % stored))
    }

    /// Each scalar, if `T` is of their kind and width. A complex element gives two.
    pub fn values<T: Primitive>(self, ctx: &Context) -> Option<impl ExactSizeIterator<Item = T>> {
        let word =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let (layout, scalars) = self.scalars(ctx)?;
        holds::<T>(layout.scalar).then(|| scalars.map(move |bytes| T::from_word(word(bytes))))
    }

    /// The bits of each scalar, if they are numbers. A complex element gives two.
    pub fn bits(self, ctx: &Context) -> Option<impl ExactSizeIterator<Item = ApInt>> {
        let (layout, scalars) = self.scalars(ctx)?;
        Some(scalars.map(move |bytes| ApInt::from_le_bytes(layout.width, bytes)))
    }

    /// The same elements under another shape. Fails if their type or number would differ.
    pub fn try_reshape(self, ctx: &Context, ty: ShapedType) -> Result<Self, InvalidValue> {
        let old = self.ty(ctx);
        let fits = ty.element_type(ctx) == old.element_type(ctx)
            && ty.num_elements(ctx) == old.num_elements(ctx);
        require!(fits, "cannot reshape '{}' to '{}'", old.display(ctx), ty.display(ctx));
        match self.numbers(ctx) {
            Some((_, bytes)) => Self::try_from_bytes(ctx, ty, bytes.to_vec()),
            None => {
                fields!(self, ctx, AttrData::DenseStrings(_, strings) => Self::try_from_texts(ctx, ty, Texts::clone(strings)))
            }
        }
    }

    /// The stored bytes, if the elements are numbers.
    pub(crate) fn numbers(self, ctx: &Context) -> Option<(ElementLayout, &[u8])> {
        let AttrData::DenseNumbers(ty, bytes) = self.data(ctx)? else { return None };
        Some((ElementLayout::of(ctx, ty.element_type(ctx))?, bytes))
    }

    fn scalars(
        self,
        ctx: &Context,
    ) -> Option<(ElementLayout, impl ExactSizeIterator<Item = &[u8]>)> {
        let (layout, bytes) = self.numbers(ctx)?;
        let (size, is_splat) = (layout.scalar_bytes(), self.is_splat(ctx));
        let scalar = move |index: usize| {
            let index = if is_splat { index % layout.parts } else { index };
            &bytes[index * size..][..size]
        };
        Some((layout, (0..self.len(ctx).saturating_mul(layout.parts)).map(scalar)))
    }

    fn stored(self, ctx: &Context, index: usize) -> Attribute {
        match self.numbers(ctx) {
            Some((layout, bytes)) => {
                let size = layout.element_bytes();
                layout.attribute(ctx, &bytes[index * size..][..size])
            }
            None => fields!(self, ctx, AttrData::DenseStrings(ty, strings) => {
                StringAttr::with_type(ctx, strings.get(index), ty.element_type(ctx)).into()
            }),
        }
    }
}

fn numeric_layout(ctx: &Context, ty: ShapedType) -> Result<ElementLayout, InvalidValue> {
    ElementLayout::of(ctx, ty.element_type(ctx)).ok_or_else(|| {
        InvalidValue(format!("the elements of '{}' are not numbers", ty.display(ctx)))
    })
}

fn numeric_element(ctx: &Context, attr: Attribute) -> Option<Type> {
    let AttrData::DenseNumbers(ty, _) = attr.data(ctx)? else { return None };
    Some(ty.element_type(ctx))
}

view! {
    /// A dense constant of integers, indices, floats or complex numbers.
    DenseIntOrFPElementsAttr(DenseElementsAttr): Attribute, AttrCast, |ctx, attr| numeric_element(ctx, attr).is_some()
}

impl DenseIntOrFPElementsAttr {
    /// The stored bytes, as [`DenseElementsAttr::try_from_bytes`] takes them.
    pub fn raw_bytes(self, ctx: &Context) -> &[u8] {
        fields!(self, ctx, AttrData::DenseNumbers(_, bytes) => bytes)
    }
}

view! {
    /// A dense constant of integers or indices.
    DenseIntElementsAttr(DenseElementsAttr): Attribute, AttrCast,
    |ctx, attr| numeric_element(ctx, attr).is_some_and(Type::is_int_or_index)
}

impl DenseIntElementsAttr {
    /// As [`DenseElementsAttr::new`]. Also panics if the elements are not integers.
    #[track_caller]
    pub fn new<T: Primitive>(ctx: &Context, ty: impl Into<ShapedType>, values: &[T]) -> Self {
        DenseElementsAttr::new(ctx, ty, values).cast(ctx).expect("expected integer elements")
    }

    /// Each element.
    pub fn ints(self, ctx: &Context) -> impl ExactSizeIterator<Item = ApInt> {
        self.bits(ctx).expect("the elements are numbers")
    }
}

view! {
    /// A dense constant of floats.
    DenseFPElementsAttr(DenseElementsAttr): Attribute, AttrCast,
    |ctx, attr| numeric_element(ctx, attr).is_some_and(Type::is_float)
}

impl DenseFPElementsAttr {
    /// As [`DenseElementsAttr::new`]. Also panics if the elements are not floats.
    #[track_caller]
    pub fn new<T: Primitive>(ctx: &Context, ty: impl Into<ShapedType>, values: &[T]) -> Self {
        DenseElementsAttr::new(ctx, ty, values).cast(ctx).expect("expected float elements")
    }

    /// Each element.
    pub fn floats(self, ctx: &Context) -> impl ExactSizeIterator<Item = ApFloat> {
        let kind = self.element_type(ctx).float_kind().expect("the elements are floats");
        let bits = self.bits(ctx).expect("the elements are numbers");
        bits.map(move |bits| ApFloat::bitcast_from_int(kind, &bits))
    }
}

view! {
    /// A dense constant whose elements are not numbers.
    DenseStringElementsAttr(DenseElementsAttr): Attribute, AttrCast,
    |ctx, attr| matches!(attr.data(ctx), Some(AttrData::DenseStrings(..)))
}

impl DenseStringElementsAttr {
    /// The text of each element.
    pub fn strings(self, ctx: &Context) -> impl ExactSizeIterator<Item = &[u8]> {
        let strings = fields!(self, ctx, AttrData::DenseStrings(_, strings) => strings);
        (0..self.len(ctx)).map(|index| strings.get(index % strings.len()))
    }
}
