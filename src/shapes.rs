//! Families of causes on a square grid. Each cause is its row-major pixels, and a family covers the grid once.

pub type Causes = Vec<Vec<usize>>;

/// Sorts the pixels by the number that `cause` gives to each row and column.
fn family(side: usize, cause: impl Fn(usize, usize) -> usize) -> Causes {
    let mut causes = vec![Vec::new(); side * side];
    (0..side * side).for_each(|pixel| causes[cause(pixel / side, pixel % side)].push(pixel));
    causes.retain(|pixels| !pixels.is_empty());
    causes
}

pub fn rows(side: usize) -> Causes {
    family(side, |row, _| row)
}

pub fn columns(side: usize) -> Causes {
    family(side, |_, column| column)
}

/// They wrap round, so each has `side` pixels.
pub fn diagonals(side: usize) -> Causes {
    family(side, |row, column| (column + side - row) % side)
}

pub fn tiles(side: usize, height: usize, width: usize) -> Causes {
    family(side, |row, column| row / height * side + column / width)
}

/// The grid dealt out at random into `side` causes of `side` pixels. Links hold the result, not this recipe.
pub fn scattered(side: usize, random: &mut impl rand::Rng) -> Causes {
    let mut owners: Vec<usize> = (0..side * side).map(|pixel| pixel % side).collect();
    rand::seq::SliceRandom::shuffle(&mut owners[..], random);
    family(side, |row, column| owners[row * side + column])
}
