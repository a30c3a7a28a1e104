mod breakpoints;
mod console;
mod history;
mod measuring;
mod opening;
mod rig;
mod running;
mod sources;
