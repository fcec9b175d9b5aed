//! Settings, and the model that they load.
