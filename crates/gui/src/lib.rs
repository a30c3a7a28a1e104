//! The DHR Workbench window.
//!
//! ```text
//! window      the event loop and drawing, on winit, pixels and egui-wgpu
//! workbench   owns the parts below, draws them each frame and performs their actions
//! context     what every part is given, and the actions that it can ask for
//! panels      the dockable panels, arranged by `dock`
//! bars        the menu bar, toolbar and status bar, which show the table in `controls`
//! storage     settings, unsaved work and the quick snapshot, on the disk
//! worker      the thread that runs the machine and plays its sound
//! ```

mod bars;
pub mod chooser;
pub mod context;
mod controls;
mod crt;
mod dialogs;
mod dock;
mod files;
mod gallery;
mod gamepad;
mod images;
mod keyboard;
pub mod launch;
mod machine_dialog;
pub mod manual;
mod menus;
mod messages;
mod palette;
pub mod panels;
mod paste;
mod picker;
pub mod projects;
mod prompts;
mod recovery;
mod replies;
mod running;
pub mod settings;
mod storage;
pub mod theme;
pub mod video;
pub mod window;
pub mod workbench;
mod worker;

pub const NAME: &str = "DHR Workbench";
