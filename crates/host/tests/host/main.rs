mod change;
mod text;
mod write;
