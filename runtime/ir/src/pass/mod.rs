//! Passes, and the manager that runs them.
//!
//! A `Pass` record gives the type, its options and its [`PassDef`]. The body is a [`Pass`] impl.
//!
//! ```
//! use opsmith::builtin::ModuleOp;
//! use opsmith::{Context, Ir, Op, Pass, PassContext, PassManager, Result};
//!
//! opsmith::td! {
//!     include "mlir/Pass/PassBase.td"
//!     def LimitSize : Pass<"limit-size", "ModuleOp"> {
//!         let options = [Option<"limit", "limit", "unsigned", "100", "The most ops allowed">];
//!     }
//! }
//!
//! impl Pass for LimitSize {
//!     fn run(&self, module: ModuleOp, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
//!         let count = module.walker().collect::<Op>(ir).len();
//!         if count > self.limit as usize { Err(module.error(ir, "is too large")) } else { Ok(()) }
//!     }
//! }
//!
//! # fn main() -> Result<()> {
//! let mut ir = Ir::new(&Context::new());
//! let module = opsmith::text::parse(&mut ir, "module { module {} }")?;
//! let mut manager = PassManager::new();
//! manager.add(LimitSize { limit: 1 });
//! assert!(manager.run(&mut ir, module).is_err());
//! # Ok(())
//! # }
//! ```

mod analyses;
mod context;
mod definition;
mod manager;
mod options;
mod pipeline;
mod registry;
mod run;
mod syntax;

pub use analyses::Analysis;
pub use context::{Message, PassContext};
pub use definition::{OptionInfo, Pass, PassDef, PassInfo, Statistic, StatisticInfo};
pub use manager::{Dump, PassManager};
pub use options::OptionValue;
pub use pipeline::{Pipeline, StepReport};
pub use registry::{PassEntry, PassRegistry};
pub use syntax::PipelineError;
