//! Public functions that take a whole link, where the code behind them takes only its typed part.

use crate::data::table::{Rows, Sheet, Table};
use crate::data::{Footage, patches::Patches};
use crate::{Link, Result};
use std::sync::Arc;

impl Patches {
    /// Fails if the footage is too small or too short for one patch.
    pub fn new(link: &Link, footage: Arc<Footage>) -> Result<Patches> {
        Patches::cut(&link.patch_spec(), footage)
    }
}

impl Rows {
    /// Fails if too few rows or columns are left to learn from.
    pub fn prepare(table: Arc<Table>, link: &Link) -> Result<Rows> {
        Rows::scale(Sheet { table, layout: Arc::default() }, &link.rows_spec())
    }
}
