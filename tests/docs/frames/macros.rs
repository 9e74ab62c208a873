mod calls {
    // sample: generated-rust.md: opsmith::td! {
}

mod toy_crate {
    pub(crate) use crate::toy as dialect;
}

mod art {
    use super::toy_crate;

    // sample: generated-rust.md: defs/art.td
}

mod build_script {
    // sample: generated-rust.md: Build::new
}
