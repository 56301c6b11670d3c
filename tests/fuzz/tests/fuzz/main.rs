mod controls;
mod mutator;
mod properties;
