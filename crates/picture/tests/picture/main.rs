mod converting;
mod files;
mod photographs;
