//! The groups question.
