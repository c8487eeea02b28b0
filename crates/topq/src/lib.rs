//! Values with a priority and a timeout, for firmware and robots.
#![no_std]
